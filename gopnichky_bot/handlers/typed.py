"""Reading a command's arguments the way a person means them."""

import re
from fractions import Fraction
from typing import TypeVar

from core.cards import AceWorth
from core.seats import Mode
from gopnichky_bot.services.lobby import Wish
from gopnichky_bot.services.refusals import (
    BadGameNumber,
    Contradictory,
    FractionalAmount,
    HugeAmount,
    NegativeAmount,
    NoAmount,
    NotUnderstood,
    TooLong,
)
from gopnichky_bot.services.wallets import ALL_IN, LARGEST_AMOUNT, Amount

T = TypeVar("T")

LONGEST_ARGUMENTS = 200

TOKEN = re.compile(
    r"""
    (?: (?P<strategy> стратег(?:ія|ію|ия) | strategy )
      | (?P<blind> на[ ]?осліп | blind )
      | туз[ =-]? (?P<ace> 14 | 1 )
      | (?P<all> [ву]с[еі](?:[ ]фішки)? | ва[ -]?банк )
      | (?P<minus> [-−–—][ ]? )? \+?
        (?P<whole> [1-9][0-9]{0,2} (?:[ ][0-9]{3}(?![0-9]))+ | [0-9]+ )
        (?: [.,] (?P<fraction> [0-9]+ ) )?
        (?: [ ]? (?P<thousands> [кk] | тис(?:\.|яч[аіу]?)? ) )?
        (?: [ ]? фіш(?:ка|ки|ку|ок) )?
    ) (?: ,?[ ] | $ )
    """,
    re.VERBOSE,
)


def arguments(text: str, command: str) -> str:
    """What follows the command, with every kind of space made a plain one."""
    typed = re.sub(r"^/[\w@]+", "", text).strip()
    if len(typed) > LONGEST_ARGUMENTS:
        raise TooLong(command)
    return " ".join(re.sub("[\u200b\u2060\ufeff]", " ", typed).split())


def wish(text: str, command: str = "gra") -> Wish:
    typed, position = arguments(text, command).casefold(), 0
    amounts: set[Amount] = set()
    modes: set[Mode] = set()
    aces: set[AceWorth] = set()
    while position < len(typed):
        if not (token := TOKEN.match(typed, position)):
            raise NotUnderstood(command)
        if token["strategy"] or token["blind"]:
            modes.add(Mode.STRATEGY if token["strategy"] else Mode.BLIND)
        elif token["ace"]:
            aces.add(14 if token["ace"] == "14" else 1)
        else:
            amounts.add(ALL_IN if token["all"] else _chips(token, command))
        position = token.end()
    return Wish(_only(amounts, command), _only(modes, command), _only(aces, command))


def gift(text: str) -> Amount:
    wished = wish(text, "perekaz")
    if wished.mode or wished.ace:
        raise NotUnderstood("perekaz")
    if wished.stake is None:
        raise NoAmount("perekaz")
    return wished.stake


def game_number(text: str) -> int | None:
    if not (typed := arguments(text, "perevirka")):
        return None
    if not (found := re.fullmatch(r"(?:партія |[#№] ?)?([0-9]{1,9})", typed.casefold())):
        raise BadGameNumber
    return int(found[1])


def _chips(token: re.Match[str], command: str) -> int:
    if token["minus"]:
        raise NegativeAmount(command)
    if re.match("0[0-9]", token["whole"]):  # more likely the tail of a mistyped «1 000»
        raise NotUnderstood(command)
    amount = Fraction(f"{token['whole'].replace(' ', '')}.{token['fraction'] or 0}")
    amount *= 1000 if token["thousands"] else 1
    # «1,000» is one chip to some and a thousand to others, so it is neither.
    if amount.denominator > 1 or (token["fraction"] and not token["thousands"]):
        raise FractionalAmount(command)
    if amount > LARGEST_AMOUNT:
        raise HugeAmount(command)
    return int(amount)


def _only(values: set[T], command: str) -> T | None:
    if len(values) > 1:
        raise Contradictory(command)
    return next(iter(values), None)
