"""A finished game's review, in words."""

from collections.abc import Iterator

from core.review import Review, Verdict
from core.table import Table
from gopnichky_bot.outbox.items import Screen
from gopnichky_bot.views.text.names import safe, seat_names
from gopnichky_bot.views.text.words import RANK_NAMES, paragraphs, signed, variant


def review_screen(table: Table, found: Review) -> Screen:
    turning, *verdicts = findings(table, found)
    others = range(table.pot_number, table.number)
    earlier = ", ".join(f"<code>/rozbir {number}</code>" for number in others)
    text = paragraphs(
        f"🔎 <b>Розбір партії {table.number}</b> · {variant(table.terms)}",
        turning,
        verdicts,
        [f"<i>{method(found)}</i>", f"Попередні партії турніру: {earlier}" if earlier else ""],
    )
    return Screen(text)


def findings(table: Table, found: Review) -> list[str]:
    """The turning point, and then any verdicts."""
    names = list(map(safe, seat_names(table)))
    turning = "Перелому не було: шанси майже не змінювалися."
    if turn := found.turning_point:
        turning = (
            f"Перелом — у раунді {turn.round_number}: {names[turn.seat]} піднімає шанси на "
            f"перемогу з {turn.before:.0%} до {turn.after:.0%}."
        )
    return [turning, *_verdicts(table, found, names)]


def method(found: Review) -> str:
    if found.estimated:
        return "Це оцінка: після кожного раунду я багато разів розігрую решту партії."
    return (
        "Уміння — що дали твої ходи; фарт — усе інше. "
        "Разом це шлях від рівних шансів, 50%, до кінця партії."
    )


def _verdicts(table: Table, found: Review, names: list[str]) -> Iterator[str]:
    for seat, verdict in enumerate(found.verdicts):
        if not table.seats[seat].player:
            continue
        # Luck takes the rounding error, so that the two add up to the whole change in chance.
        skill = round(100 * verdict.skill)
        luck = round(100 * (verdict.skill + verdict.luck)) - skill
        yield f"<b>{names[seat]}</b>: вміння {signed(skill)}%, фарт {signed(luck)}%"
        if not (pick := verdict.costliest):
            yield _without_a_blunder(verdict)
            continue
        automatic = (pick.round_number, seat) in table.laid_for
        laid_for = " (карту покладено за гравця)" if automatic else ""
        yield (
            f"Найдорожчий хід — {RANK_NAMES[pick.card]} у раунді {pick.round_number}{laid_for}: "
            f"краще було покласти {RANK_NAMES[pick.better]}, шанси були б на {pick.cost:.0%} вищі."
        )


def _without_a_blunder(verdict: Verdict) -> str:
    if not verdict.outplayed:
        return "Помітних помилок немає."
    if verdict.outguessed:
        return "Шанси забрала не одна помилка, а звичка: суперник передбачав ці ходи."
    return "Шанси забрала не одна помилка, а кілька дрібних неточностей."
