"""Every name that a release offered still imports, and takes the same call."""

import inspect
import pkgutil
from inspect import Parameter

import pytest

from tests.release.record_names import attributes
from tests.support.release import PINS, RELEASES

POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


def signature(call):
    return inspect.signature(eval(f"lambda {call[1:-1]}: None"))


def require_same_call(released, today):
    """With the fewest arguments and with all of them, by position and by name."""
    everything = list(released.parameters.values())
    assert {p.kind for p in everything if p.kind.name.startswith("VAR")} <= {
        p.kind for p in today.parameters.values()
    }
    for given in (everything, [p for p in everything if p.default is p.empty]):
        by_position = [p.name for p in given if p.kind in POSITIONAL]
        by_name = {p.name: p.name for p in given if p.kind is p.KEYWORD_ONLY}
        bound = today.bind(*by_position, **by_name).arguments
        assert all(bound[name] == name for name in by_position)


@pytest.mark.parametrize("release", RELEASES)
def test_every_released_name_imports_and_takes_the_same_call(release):
    for line in (PINS / release / "names.txt").read_text().splitlines():
        name, _, call = line.partition(" ")
        try:
            thing = pkgutil.resolve_name(name)
            if call:
                assert inspect.iscoroutinefunction(thing) == call.startswith("async")
                require_same_call(signature(call.removeprefix("async ")), inspect.signature(thing))
        except Exception as error:
            error.add_note(line)
            raise


@pytest.mark.parametrize("release", RELEASES)
def test_every_released_attribute_can_still_be_read_and_set(release):
    broken = []
    for line in (PINS / release / "attributes.txt").read_text().splitlines():
        name, *released = line.split()
        today = attributes(pkgutil.resolve_name(name))
        kept = {*today, *(f"{part}=" for part, settable in today.items() if settable)}
        broken += [f"{name}.{part}" for part in released if part not in kept]
    assert broken == []


@pytest.mark.parametrize(
    "today",
    [
        "(tag, tx, card=..., *, key)",
        "(tx, name, card=..., *, key)",
        "(tx, tag, card, *, key)",
        "(tx, tag, *, key)",
        "(tx, tag, card=..., *, key, more)",
    ],
)
def test_a_changed_call_is_noticed(today):
    with pytest.raises((TypeError, LookupError, AssertionError)):
        require_same_call(signature("(tx, tag, card=..., *, key)"), signature(today))
