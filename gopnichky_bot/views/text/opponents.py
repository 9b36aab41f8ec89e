"""Who the computers are."""

from collections.abc import Sequence

from core.ladder import Rung
from core.seats import Seat

CHARACTERS = {
    Rung.SPENDER: ("Малий", "Кидає старші карти одразу, а потім дивується, де вони ділися."),
    Rung.PRICER: ("Барига", "Знає ціну кожному призу й не переплачує. Карт не рахує."),
    Rung.COUNTER: ("Бухгалтер", "Пам’ятає кожну карту й планує наперед. На тебе навіть не гляне."),
    Rung.READER: ("Батя", "Бачить твої звички наскрізь. Двічі один фокус не пройде."),
}
_PALS = ("Штир", "Шпрот", "Кабан", "Вітьок", "Жорик", "Чіп")


def name_of(rung: Rung) -> str:
    return f"🤖 {CHARACTERS[rung][0]}"


def computer_names(seats: Sequence[Seat]) -> dict[int, str]:
    """The computers' names by seat. A second computer of the same rung gets a name from `_PALS`."""
    names: dict[int, str] = {}
    pals = iter(_PALS)
    for index, seat in enumerate(seats):
        if not seat.player:
            name = name_of(seat.rung) if seat.rung else "🤖 Бот"
            names[index] = f"🤖 {next(pals)}" if seat.rung and name in names.values() else name
    return names
