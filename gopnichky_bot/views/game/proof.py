"""The proof of a deal, as the chat gives it."""

from core.table import Table
from gopnichky_bot.outbox.items import Button, Screen
from gopnichky_bot.views.game.board import LAID_FOR, round_lines
from gopnichky_bot.views.links import Links
from gopnichky_bot.views.text.names import safe, seat_names
from gopnichky_bot.views.text.words import folded, paragraphs, variant

WHAT_IT_PROVES = (
    "Це доводить, що після роздачі карти не мінялися. Але власник сервера знає ключ "
    "заздалегідь, і тут лишається тільки довіряти."
)
_BY_HAND = "SHA-256 від ключа має збігтися з відбитком, показаним до першого ходу."
_GET_THE_FILE = "Файл для перевірки"


def proof(table: Table, links: Links | None = None) -> Screen:
    facts = [
        f"🔍 <b>Перевірка партії {table.number}</b> · {variant(table.terms)}",
        f"Відбиток: <code>{table.commitment}</code>",
        f"Ключ: <code>{table.key}</code>",
    ]
    if not table.begun:
        stage = "першого ходу" if table.game else "роздачі"
        return Screen(paragraphs(facts, f"До {stage} не дійшло. {_BY_HAND}"))

    names = list(map(safe, seat_names(table)))
    words = ",".join(table.deal.words)
    words = f"Слова: <code>{safe(words)}</code>" if words.strip(",") else "Слів ніхто не додавав"
    rounds = round_lines(table.dealt, names, table.laid_for)
    seating = ", ".join(f"{seat}. {name}" for seat, name in enumerate(names, 1))
    button = links.to_replay(table) if links else None
    if button:
        first_step = "Тисни «Повтор»."
    else:
        button = Button(f"📎 {_GET_THE_FILE}", f"check:{table.tag}:{table.number}")
        first_step = f"Тисни «{_GET_THE_FILE}» й відкрий надісланий файл."
    text = paragraphs(
        [*facts, words],
        folded("Раунди", seating, *rounds, *([LAID_FOR] if table.laid_for else [])),
        [
            "<b>Як перевірити</b>",
            f"1. {first_step} Браузер сам роздасть карти за ключем і звірить їх із зіграними.",
            "2. Встав там відбиток, який було видно до першого ходу.",
            "3. Не віриш і мені? Знайди будь-який калькулятор SHA-256 і встав у нього ключ: "
            "має вийти той самий відбиток.",
        ],
        WHAT_IT_PROVES,
    )
    return Screen(text, ((button,),))


def checker_note(table: Table, *, attached: bool) -> Screen:
    if not attached:
        return Screen(f"Не вдалося надіслати файл: може, тут заборонено файли. {_BY_HAND}")
    return Screen(
        f"📎 <b>Перевірка партії {table.number}.</b> Відкрий файл у браузері: інтернет не потрібен."
    )
