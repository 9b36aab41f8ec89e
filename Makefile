PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest -n 2 --dist worksteal

.PHONY: run demo test test-all lint check bench pins

run: .venv/runtime
	@exec $(BIN)/gopnichky run

demo: .venv/runtime
	@exec $(BIN)/gopnichky demo

test: .venv/dev
	$(PYTEST) -m "not slow"

test-all: .venv/dev .venv/wheels
	$(PYTEST)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check: lint test

bench: .venv/dev
	$(BIN)/python -m benchmarks $(ARGS)
	$(if $(findstring --only,$(ARGS)),,$(BIN)/python -m benchmarks.pictures)

COMPILE := $(BIN)/uv pip compile pyproject.toml --universal --python-version 3.11 --no-header -q
pins: .venv/runtime
	$(PIP) install uv
	$(COMPILE) --no-annotate -o requirements-dev.txt --extra dev $(ARGS)
	$(COMPILE) --no-annotate -o requirements.txt -c requirements-dev.txt $(ARGS)

.venv/runtime: requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(PIP) install -r requirements.txt
	$(PIP) install --no-deps -e .
	@touch $@

.venv/dev: .venv/runtime requirements-dev.txt
	$(PIP) install -r requirements-dev.txt
	@touch $@

# The installation tests take their packages from here, and so need no network.
.venv/wheels: .venv/runtime
	$(PIP) download -d $@ -r requirements.txt hatchling
	@touch $@
