"""A game's result, and the proof of its deal."""

from core.seats import Mode
from core.table import Table
from gopnichky_bot.outbox.letters import Button, Screen
from gopnichky_bot.views.board import LAID_FOR, round_lines
from gopnichky_bot.views.names import mention, safe, seat_names
from gopnichky_bot.views.words import (
    bank,
    burning,
    folded,
    listed,
    paragraphs,
    points,
    signed,
    variant,
)


def result(table: Table) -> Screen:
    """Short enough to be a picture's caption, and whole without the picture."""
    game, names, stake = table.dealt, list(map(safe, seat_names(table))), table.terms.stake
    winners = listed([mention(table.seats[seat].player, names[seat]) for seat in game.winners])
    if len(game.winners) == 1:
        headline = f"🏆 Перемагає {winners}!"
    else:
        headline = f"🤝 {'Банк' if stake else 'Перемогу'} ділять {winners}!"
    scores = [
        f"{names[seat]} — {points(game.scores[seat])}"
        + (f" · <b>{signed(table.payouts[seat] - stake)}</b>" if stake else "")
        for seat in sorted(range(game.players), key=lambda seat: -game.scores[seat])
    ]
    text = paragraphs(
        [
            f"<b>{headline}</b>",
            f"Партія {table.number} · {variant(table.terms)} · {bank(table.pot)}",
        ],
        [*scores, f"🔥 {burning(game.burned)}" if game.burned else ""],
        folded(
            "Ключ",
            f"<code>{table.key}</code>",
            f"Перевірити: <code>/perevirka {table.number}</code>",
        ),
    )
    rematch = Button("🔁 Реванш", f"again:{table.tag}:{table.number}", style="success")
    return Screen(text, ((rematch,),))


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
