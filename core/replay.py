"""Playing a game again from its key."""

from collections.abc import Iterable, Iterator

from core.cards import AceWorth
from core.deal import Deal
from core.errors import IllegalMove
from core.game import ROUNDS, Cards, Game
from core.seats import Mode
from core.table import Table


def replay(
    deal: Deal,
    ace: AceWorth,
    picks: Iterable[Cards] = ((),) * ROUNDS,
    *,
    second_tie_burns: bool = False,
) -> Iterator[Game]:
    """Yield every position from the deal on. Without `picks`, the game is played blind."""
    game = deal.start(ace, second_tie_burns=second_tie_burns)
    yield game
    for cards in picks:
        game = deal.reveal(game, cards)
        yield game


def follows_from_its_key(table: Table) -> bool:
    if table.game is None:
        return True
    blind = table.terms.mode is Mode.BLIND
    picks = (() if blind else played.cards for played in table.game.rounds)
    burns = table.game.second_tie_burns and not blind
    try:
        *_, game = replay(table.deal, table.terms.ace, picks, second_tie_burns=burns)
    except IllegalMove:
        return False
    return game == table.game


def follows_on(previous: Table | None, table: Table) -> bool:
    """Whether a tournament's later game has the key, seats and scores that `previous` promised."""
    if not table.earlier:
        return True
    if not (previous and previous.over and previous.later[:1] == (table.commitment,)):
        return False
    promised = previous.next_game(table.key)
    return all(
        getattr(promised, part) == getattr(table, part)
        for part in ("terms", "people", "deal", "earlier", "later")
    )
