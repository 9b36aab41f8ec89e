"""`gopnichky verify`."""

import re
from collections.abc import Iterator

from core.cards import suit_of
from core.deal import Deal, checked_word, commitment
from core.refusals import BadWord
from core.replay import replay
from core.seats import Mode
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.views.text.words import ranks


def lines(key: str, players: int, words: str, ace: int, mode: Mode) -> Iterator[str]:
    if ace not in (1, 14):
        raise CannotRun("--ace is 1 or 14.")
    deal = _deal(key, players, words)
    yield f"Commitment: {commitment(deal.key)}"
    if any(deal.words):
        yield f"Words:      {','.join(deal.words)}"
    yield f"Prizes ♦:   {ranks(deal.prizes)}"
    if mode is Mode.STRATEGY:  # the players chose the cards, so the key says nothing of the result
        return
    for seat in range(players):
        yield f"Seat {seat + 1} {suit_of(seat).value}:   {ranks(deal.pile(seat))}"
    *_, game = replay(deal, 14 if ace == 14 else 1)
    takers = ("tie" if played.taker is None else str(played.taker + 1) for played in game.rounds)
    yield "\nIf it was played blind (for «Стратегія», add --mode strategy):"
    yield f"Takers:     {' '.join(takers)}"
    yield f"Scores:     {' '.join(map(str, game.scores))}"
    yield f"Burned:     {game.burned}"
    winners = ", ".join(f"seat {seat + 1}" for seat in game.winners)
    yield f"Won by:     {winners or 'nobody, it is a draw'}"


def _deal(key: str, players: int, words: str) -> Deal:
    key = key.strip().lower()
    if not re.fullmatch("[0-9a-f]{64}", key):
        raise CannotRun("A key is 64 hexadecimal digits: copy it from the game's result.")
    # cmd.exe passes single quotes on, and with them a POSIX shell's way to write an apostrophe.
    if quoted := re.fullmatch("(['\"])(.*)\\1", words):
        words = re.sub("'\"?'\"?'", "'", quoted[2])
    entries = [word.strip() for word in words.split(",")] if words else [""] * players
    if len(entries) != players:
        raise CannotRun(f"--words needs one entry per seat, like 'кіт{',' * (players - 1)}'.")
    try:
        return Deal(key, tuple(checked_word(word) if word else "" for word in entries))
    except BadWord:
        raise CannotRun("A word in --words is 1 to 20 letters, digits or apostrophes.") from None
