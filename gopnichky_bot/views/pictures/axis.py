"""Round numbers for a chart's axis, written the Ukrainian way."""

import itertools
from decimal import Decimal

from babel.numbers import format_decimal

_MOST_STEPS = 4
_UNITS = ((10**12, "трлн"), (10**9, "млрд"), (10**6, "млн"))


def grouped(number: int | Decimal) -> str:
    return format_decimal(number, locale="uk")


def ticks(low: int, high: int) -> range:
    """At least two round values that enclose `low` and `high`."""
    if low == high:  # a flat line runs mid-height, or along the floor at zero
        low = 0
        high = 2 * high if high else 100
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * _MOST_STEPS >= high - low)
    return range(low // step * step, high + step, step)


def labels(values: range) -> list[str]:
    """The ticks' labels, abbreviated only if one decimal place keeps every label exact."""
    for unit, word in _UNITS:
        if values[-1] >= unit and values.step * 10 >= unit:
            return [f"{grouped(Decimal(n) / unit)} {word}" if n else "0" for n in values]
    return [grouped(value) for value in values]
