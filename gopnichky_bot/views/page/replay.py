"""A finished game, round by round, with all that it takes to check its deal."""

from core.replay import follows_from_its_key
from core.review import review
from core.seats import Mode
from core.table import Table
from gopnichky_bot.views.game.review import findings, method, who_missed_a_win
from gopnichky_bot.views.page.felt import Json, felt
from gopnichky_bot.views.page.past import title
from gopnichky_bot.views.text.names import seat_names
from gopnichky_bot.views.text.words import bank, plain, variant


def record(table: Table) -> Json:
    """Build a `Record` of `web/static/frames.js`. This is slow, so call it off the event loop."""
    game, names = table.dealt, seat_names(table)
    blind = table.terms.mode is Mode.BLIND
    # A record that has been tampered with has no chances, but must still reach the checker.
    found = review(game, blind, resigned=not table.over) if follows_from_its_key(table) else None
    words = [
        f"{name}: «{seat.word}»" for name, seat in zip(names, table.seats, strict=True) if seat.word
    ]
    return {
        "title": f"Партія {table.number}",
        "subtitle": f"{variant(table.terms)} · {bank(table.pot)}",
        "opening": "Карти роздано. Гортай раунди →",
        "ending": title(table),
        "words": ", ".join(words) or "Слів ніхто не додавав",
        "felts": [felt(position, names) for position in (*game.positions, game)],
        "chances": found.chances if found else [],
        "findings": [*map(plain, findings(table, found)), method(found)] if found else [],
        "missed": who_missed_a_win(table, found) if found else [],
        "proof": {
            "key": table.key,
            "commitment": table.commitment,
            "words": ",".join(table.deal.words),
            "blind": blind,
            "secondTieBurns": game.second_tie_burns,
            "ace": table.terms.ace,
            "laidFor": table.laid_for,
        },
    }
