"""A finished game's review, in words."""

from core.mistakes import CostlyPick, Flaw, MissedWin, Why
from core.review import Review, TurningPoint
from core.table import Table
from gopnichky_bot.outbox.items import Button, Screen
from gopnichky_bot.views.text.names import safe, seat_names
from gopnichky_bot.views.text.words import RANK_NAMES, paragraphs, points, variant

# In these, {card} is the card that was laid, {better} the other, and {stake} the round's points.
_FLAWS = {
    Flaw.OVERPAID: "карта {card} задорога, бо приз бере й {better}",
    Flaw.NOT_WORTH_IT: "карта {card} задорога для призу в {stake}, краще було скинути {better}",
    Flaw.WASTED: "карта {card} пропадає дарма, краще було скинути {better}",
    Flaw.UNDERBID: "карта {card} замала, а {better} бере {stake}",
    Flaw.COULD_TIE: "карта {card} замала, а {better} дає нічию й не пускає суперника до призу",
}
WHY_IT_WINS = {
    Why.CLINCHES: "цю карту нічим побити, а після призу в {stake} суперникові вже не відігратися",
    Why.UNBEATABLE: "цю карту нічим побити, а решти карт вистачає, щоб довести гру до перемоги",
    Why.TIE_AT_WORST: "цю карту нічим побити, а нічия суперника не рятує",
    Why.SACRIFICE: "цей приз можна віддати, бо збережені карти беруть досить очок",
    Why.DRAWS_OUT: "навіть якщо цю карту поб’ють, суперникові забракне старших на решту призів",
}


def review_screen(
    table: Table, found: Review, group_id: int, elsewhere: str | None = None
) -> Screen:
    """`elsewhere` is the title of the group where the game was played, if it is not this chat."""
    heading = f"🔎 <b>Розбір партії {table.number}</b> · {variant(table.terms)}"
    if elsewhere:
        heading += f" · {safe(elsewhere)}"
    others = range(table.pot_number, table.number) if elsewhere is None else ()
    earlier = ", ".join(f"<code>/rozbir {number}</code>" for number in others)
    text = paragraphs(
        heading,
        *findings(table, found),
        [f"<i>{method(found)}</i>", f"Попередні партії турніру: {earlier}" if earlier else ""],
    )
    again = Button("🎯 Спробувати ще", f"ending:{group_id}:{table.number}:{table.tag}")
    return Screen(text, ((again,),) if who_missed_a_win(table, found) else ())


def who_missed_a_win(table: Table, found: Review) -> list[int]:
    """The seats of the people whom the review shows a certain win that they did not take."""
    verdicts = enumerate(found.verdicts)
    return [seat for seat, verdict in verdicts if verdict.missed_win and table.seats[seat].player]


def findings(table: Table, found: Review) -> list[str]:
    """A paragraph for each lost certain win, for what else decided the game, and each mistake."""
    names = list(map(safe, seat_names(table)))
    lost = {
        seat: verdict.missed_win
        for seat, verdict in enumerate(found.verdicts)
        if verdict.missed_win and verdict.missed_win.lost
    }
    lines = [
        _missed_win(table, seat, names[seat], lost[seat])
        for seat in sorted(lost, key=lambda seat: seat in found.winners)
    ]
    turn = found.turning_point
    if not (turn and any(win.round_number == turn.round_number for win in lost.values())):
        decided = [_turning_point(turn, names), "" if lost else _skill_or_luck(found, names)]
        lines.append(" ".join(filter(None, decided)))
    for seat, verdict in enumerate(found.verdicts):
        if not table.seats[seat].player or seat in lost:
            continue
        if verdict.missed_win:
            lines.append(_missed_win(table, seat, names[seat], verdict.missed_win))
        elif verdict.costliest:
            lines.append(_mistake(table, found, seat, names[seat], verdict.costliest))
        elif verdict.outplayed and 1 - seat in found.winners:
            cause = "звичку, яку розгадує суперник" if verdict.outguessed else "дрібні неточності"
            lines.append(f"<b>{names[seat]}</b> втрачає шанси не через один хід, а через {cause}.")
    return lines


def method(found: Review) -> str:
    if not found.verdicts:
        return "Це оцінка: після кожного раунду я багато разів розігрую решту партії."
    if found.estimated:
        return "Шанси — це оцінка: партію зіграно за старим правилом, коли друга нічия не згорала."
    return "Шанси рахую так, ніби далі обоє грають якнайкраще."


def _turning_point(turn: TurningPoint | None, names: list[str]) -> str:
    if not turn:
        return "Перелому не було: шанси майже не змінювалися."
    return (
        f"Перелом — у раунді {turn.round_number}: {names[turn.seat]} піднімає шанси на "
        f"перемогу з {turn.before:.0%} до {turn.after:.0%}."
    )


def _skill_or_luck(found: Review, names: list[str]) -> str:
    if not (found.verdicts and found.winners):
        return ""
    (winner,) = found.winners
    if found.verdicts[1 - winner].outplayed:
        return "Партію вирішують точніші ходи."
    if found.verdicts[winner].outplayed:
        return f"{names[1 - winner]} грає точніше, але цього разу не фартить."
    return "" if found.verdicts[1 - winner].costliest else "Грають нарівні, тож вирішує фарт."


def _missed_win(table: Table, seat: int, name: str, missed: MissedWin) -> str:
    number = missed.round_number
    why = WHY_IT_WINS[missed.why].format(stake=_stake(table, number))
    if not missed.lost:
        what = "ризикує гарантованою перемогою, хоч це й минається"
    elif table.over and seat in table.dealt.winners:
        what = "випускає гарантовану перемогу, хоч зрештою й виграє"
    else:
        what = "випускає гарантовану перемогу"
    return (
        f"🎯 У раунді {number} <b>{name}</b> {what}{_laid_for(table, number, seat)}. "
        f"Треба було класти {RANK_NAMES[missed.winning_card]}, "
        f"а не {RANK_NAMES[missed.card]}: {why}."
    )


def _mistake(table: Table, found: Review, seat: int, name: str, pick: CostlyPick) -> str:
    number = pick.round_number
    flaw = _FLAWS[pick.flaw].format(
        card=RANK_NAMES[pick.card], better=RANK_NAMES[pick.better], stake=_stake(table, number)
    )
    before, after = (chances[seat] for chances in found.chances[number - 1 : number + 1])
    return (
        f"<b>{name}</b> помиляється в раунді {number}{_laid_for(table, number, seat)}: {flaw}. "
        f"Шанси падають з {before:.0%} до {after:.0%}."
    )


def _stake(table: Table, number: int) -> str:
    return points(table.dealt.points(table.dealt.hauls[number - 1]))


def _laid_for(table: Table, number: int, seat: int) -> str:
    return " (карту покладено за гравця)" if (number, seat) in table.laid_for else ""
