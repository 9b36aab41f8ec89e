PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := .venv/node/node_modules/.bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest -n 2 --dist worksteal

.PHONY: run demo test test-all lint check bench pins

run: .venv/runtime
	@exec $(BIN)/gopnichky run

demo: .venv/runtime
	@exec $(BIN)/gopnichky demo

test: .venv/dev .venv/node
	$(PYTEST) -m "not slow"

test-all: .venv/dev .venv/node .venv/wheels
	$(PYTEST)

lint: .venv/dev .venv/node
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NODE_BIN)/biome check --error-on-warnings
	$(NODE_BIN)/tsc -p tests/js
	NODE_PATH=.venv/node/node_modules node tests/js/floor.js gopnichky_bot/web/static/*

check: lint test

bench: .venv/dev
	$(BIN)/python -m benchmarks $(ARGS)

COMPILE := $(BIN)/uv pip compile pyproject.toml --universal --python-version 3.11 --no-header -q
pins: .venv/runtime
	$(PIP) install uv
	$(COMPILE) --no-annotate -o requirements-dev.txt --extra dev $(ARGS)
	$(COMPILE) --no-annotate -o requirements.txt -c requirements-dev.txt $(ARGS)

# A .venv with no pip, or from a Python that is gone or is out of range, is made afresh.
IN_RANGE := import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))
VENV_WORKS := $(shell $(BIN)/python -c 'import pip; $(IN_RANGE)' 2>/dev/null && echo yes)
ifndef VENV_WORKS
.PHONY: .venv/runtime
endif

.venv/runtime: requirements.txt pyproject.toml
ifndef VENV_WORKS
	@$(PYTHON) -c '$(IN_RANGE)' || { \
		echo "This needs Python 3.11 to 3.14, and $(PYTHON) is: $$($(PYTHON) -V 2>&1)." \
			"Name another, as in: make $(MAKECMDGOALS) PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv --clear .venv
endif
	$(PIP) install -r requirements.txt
	$(PIP) install --no-deps -e .
	@touch $@

.venv/dev: .venv/runtime requirements-dev.txt
	$(PIP) install -r requirements-dev.txt
	@touch $@

# Without npm there is no lint, and the tests say that they skip axe-core.
.venv/node: tests/js/package.json .venv/runtime
ifneq ($(shell command -v npm),)
	mkdir -p $@ && cp $< $@
	npm install --prefix $@ --silent --no-audit --no-fund --no-package-lock --ignore-scripts
	@touch $@
endif

# The installation tests take their packages from here, and so need no network.
.venv/wheels: .venv/runtime
	$(PIP) download -d $@ -r requirements.txt hatchling
	@touch $@
