"""A shallow copy, without `copy.copy`'s detour through pickling. Every tap makes three."""

from typing import TypeVar

T = TypeVar("T")


def twin_of(original: T) -> T:
    twin = object.__new__(type(original))
    vars(twin).update(vars(original))
    return twin
