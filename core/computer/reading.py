"""What a rival's cards so far say about the cards to come."""

from dataclasses import dataclass
from functools import cache
from heapq import nlargest
from operator import mul

from core.cards import KING, worth
from core.computer.habits import AIMS, HABITS, PRIORS, Cue, Hand, Manner, cues
from core.game import Game

Odds = list[float]
"""One chance for each card in a hand, lowest card first."""

HABITUAL, RANDOM, SHREWD = 0.4, 0.3, 0.3
"""The prior chances that a rival has a habit, lays at random, or varies play on purpose."""
DRIFT = 0.02
"""The chance, each round, that a rival changes style."""
LIKELIEST = 12
"""The number of habits that a forecast follows."""
BALANCING_PASSES = 4


@dataclass(frozen=True)
class Reading:
    hand: tuple[int, ...]
    trust: float
    """The chance that the rival is not a shrewd one, so that the forecast can be relied on."""
    now: Odds
    later: list[Odds]
    """A forecast for each of `Game.prizes_left`."""

    @property
    def habitual_card(self) -> int | None:
        """The card that a plain habit points at in the open round, if the rival has shown one."""
        chance, card = max(zip(self.now, self.hand, strict=True))
        return card if self.trust > 0.95 and chance > 0.5 + 0.5 / len(self.hand) else None


def read(game: Game, seat: int) -> Reading:
    *beliefs, _random, shrewd = _beliefs(game, seat)
    habits = nlargest(LIKELIEST, zip(beliefs, HABITS, strict=True))
    scale = sum(beliefs) / sum(belief for belief, _ in habits)
    hand = Hand(game.hand(seat))
    odds_of = cache(hand.odds)

    def forecast(ranks: dict[Cue, int]) -> Odds:
        # A shrewd rival is taken to bid loosely by place half the time, and otherwise at random.
        weights, odds = [shrewd / 2], [odds_of(ranks[Cue.PLACE] + 1, Manner.LOOSE)]
        for belief, (cue, offset, manner) in habits:
            if cue in ranks:
                weights.append(belief * scale)
                odds.append(odds_of(ranks[cue] + offset, manner))
        rest = (1 - sum(weights)) / len(hand.cards)
        return [rest + sum(map(mul, weights, card)) for card in zip(*odds, strict=True)]

    now = forecast(dict(zip(Cue, cues(game, seat, hand.cards), strict=True)))
    # Cues that depend on cards not yet laid say nothing about later rounds.
    dearest_first = sorted(game.prizes_left, key=lambda prize: -worth(prize, game.ace))
    places = dict(zip(dearest_first, reversed(hand.cards), strict=False))
    later = [
        forecast(
            {
                Cue.PRIZE: prize,
                Cue.STAKE: min(worth(prize, game.ace), KING),
                Cue.PLACE: places[prize],
            }
        )
        for prize in game.prizes_left
    ]
    laid = now if seat in game.contenders else [0.0] * len(now)
    return Reading(hand.cards, 1 - shrewd, now, _balanced(later, laid))


def _beliefs(game: Game, seat: int) -> list[float]:
    """By Bayes' rule, the chance of each habit, then of a random rival, then of a shrewd one."""
    priors = [*(HABITUAL * prior for prior in PRIORS), RANDOM, SHREWD]
    beliefs = priors
    for position, played in zip(game.positions, game.rounds, strict=True):
        if (card := played.cards[seat]) is None:
            continue
        hand = Hand(position.hand(seat))
        place, ranks = hand.cards.index(card), cues(position, seat, hand.cards)
        aims = [ranks[cue] + offset for cue, offset in AIMS]
        by_aim = {aim: hand.chances(aim, place) for aim in set(aims)}
        chances = [chance for aim in aims for chance in by_aim[aim]]
        at_random = 1 / len(hand.cards)
        chances += at_random, (at_random + by_aim[ranks[Cue.PLACE] + 1][Manner.LOOSE]) / 2
        beliefs = list(map(mul, beliefs, chances))
        scale = (1 - DRIFT) / sum(beliefs)
        beliefs = [b * scale + DRIFT * prior for b, prior in zip(beliefs, priors, strict=True)]
    return beliefs


def _balanced(later: list[Odds], now: Odds) -> list[Odds]:
    """Scale down any card whose chances add up to over 1, since each prize is forecast alone."""
    for _ in range(BALANCING_PASSES):
        spent = map(sum, zip(*later, strict=True))
        scales = [min(1.0, (1 - laid) / total) for laid, total in zip(now, spent, strict=True)]
        later = [list(map(mul, odds, scales)) for odds in later]
        later = list(map(_normalised, later))
    return later


def _normalised(odds: Odds) -> Odds:
    total = sum(odds)
    return [chance / total for chance in odds]
