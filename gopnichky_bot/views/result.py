"""A game's result, and the proof of its deal."""

from collections.abc import Sequence

from core.seats import Mode, Player
from core.table import Table
from gopnichky_bot.outbox.letters import Button, Screen
from gopnichky_bot.views.board import LAID_FOR, round_lines, standings
from gopnichky_bot.views.names import mention, safe, seat_names
from gopnichky_bot.views.words import (
    bank,
    burning,
    counted,
    folded,
    listed,
    paragraphs,
    points,
    signed,
    variant,
)

_MOST_NOTIFIED = 5
_MOST_NAMED = 3


def result(table: Table, queue: Sequence[Player] = ()) -> Screen:
    """Short enough to be a picture's caption, and whole without the picture."""
    game, names, terms = table.dealt, list(map(safe, seat_names(table))), table.terms
    if terms.tournament:
        first, order, rows = table.series.champions, table.series.ranking, standings(table, names)
    else:
        first = game.winners
        order = sorted(range(game.players), key=lambda seat: -game.scores[seat])
        rows = [f"{names[seat]} — {points(game.scores[seat])}" for seat in order]
    if terms.stake:
        gains = (signed(table.payouts[seat] - terms.stake) for seat in order)
        rows = [f"{row} · <b>{gain}</b>" for row, gain in zip(rows, gains, strict=True)]
    # Only a message's first five mentions notify, and the queue needs them more.
    notify = not queue or len(first) + len(queue) <= _MOST_NOTIFIED
    winners = listed([mention(table.seats[s].player if notify else None, names[s]) for s in first])
    if len(first) > _MOST_NAMED and queue:  # or the caption would not hold them all
        winners = counted(len(first), "гравець", "гравці", "гравців")
    if len(first) == 1:
        headline = f"🏆 {'Турнір виграє' if terms.tournament else 'Перемагає'} {winners}!"
    else:
        headline = f"🤝 {'Банк' if terms.stake else 'Перемогу'} ділять {winners}!"
    numbers = f"{f'Партії {table.pot_number}–' if table.earlier else 'Партія '}{table.number}"
    waiting = ", ".join(map(mention, queue, (safe(person.name) for person in queue)))
    text = paragraphs(
        [f"<b>{headline}</b>", f"{numbers} · {variant(terms)} · {bank(table.pot)}"],
        [*rows, f"🔥 {burning(game.burned)}" if game.burned and not terms.tournament else ""],
        waiting and f"Наступні за стіл: {waiting}. Тисни «Реванш» або надішли /gra",
        folded(
            "Ключ",
            f"<code>{table.key}</code>",
            f"Перевірити: <code>/perevirka {table.number}</code>",
        ),
    )
    again = f"again:{table.tag}:{table.number}"
    buttons = [Button("🔁 Реванш", again, style="success")]
    if not terms.tournament:
        buttons.append(Button("🏆 Турнір", f"{again}:series"))
    return Screen(text, (tuple(buttons),))


def proof(table: Table) -> Screen:
    facts = [
        f"🔍 <b>Перевірка партії {table.number}</b> · {variant(table.terms)}",
        f"Відбиток: <code>{table.commitment}</code>",
        f"Ключ: <code>{table.key}</code>",
    ]
    first_step = "SHA-256 від ключа має збігтися з відбитком, показаним до першого ходу."
    if table.game is None:
        return Screen(paragraphs(facts, f"До роздачі не дійшло. {first_step}"))

    names, words = list(map(safe, seat_names(table))), ",".join(table.deal.words)
    command = f"gopnichky verify {table.key} --players {len(names)}"
    if any(table.deal.words):
        # Double quotes suit every shell. The space keeps a word's own apostrophe from being one.
        space = " " if words.startswith("'") else ""
        command += f' --words "{space}{words}"'
    if table.terms.ace == 14:
        command += " --ace 14"
    blind = table.terms.mode is Mode.BLIND
    if not blind:
        command += " --mode strategy"
    expected = "ті самі призи, карти й рахунок" if blind else "той самий порядок призів"
    rounds = round_lines(table.dealt, names, table.laid_for)
    seating = ", ".join(f"{seat}. {name}" for seat, name in enumerate(names, 1))
    return Screen(
        paragraphs(
            [
                *facts,
                f"Слова: <code>{safe(words)}</code>"
                if any(table.deal.words)
                else "Слів ніхто не додавав",
            ],
            folded("Раунди", seating, *rounds, *([LAID_FOR] if table.laid_for else [])),
            [
                "<b>Як перевірити</b>",
                f"1. {first_step}",
                f"2. Установи програму gopnichky — ця команда має показати {expected}:",
                f"<code>{safe(command)}</code>",
            ],
            "Це доводить, що після роздачі карти не мінялися. Але власник сервера знає ключ "
            "заздалегідь, і тут лишається тільки довіряти.",
        )
    )
