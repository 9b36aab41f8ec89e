"""Balances, standings, history and statistics."""

from collections.abc import Sequence

from core.career import Record
from core.ladder import Rung
from core.seats import Player
from gopnichky_bot.clock import kyiv_time
from gopnichky_bot.outbox.items import Button, Keyboard, Screen
from gopnichky_bot.services.chips.wallets import BONUS_LEVEL
from gopnichky_bot.services.queries.records import Balance, Holding, Page, Standing, Statistics
from gopnichky_bot.store.rows.ledger import OPENING_CHIPS, Line, Reason
from gopnichky_bot.views.game.answers import CALLS_LAPSED
from gopnichky_bot.views.game.badges import shelf
from gopnichky_bot.views.game.invitation import terms_of
from gopnichky_bot.views.text.lists import pager, ranked, top_keyboard
from gopnichky_bot.views.text.names import (
    addressed,
    member_names,
    mention,
    name_beside,
    safe,
    shown_name,
)
from gopnichky_bot.views.text.opponents import name_of
from gopnichky_bot.views.text.words import (
    COUNTING,
    as_html,
    chips,
    chips_taken,
    copyable,
    counted,
    games,
    number,
    paragraphs,
    signed,
    stars,
    until,
)

LINE_NAMES = {
    Reason.OPENING: "стартові фішки",
    Reason.STAKE: "ставка",
    Reason.REFUND: "повернення ставки",
    Reason.PAYOUT: "банк",  # not «виграш», which in /stat means the gain over the stake
    Reason.BONUS: "бонус",
    Reason.GIFT: "переказ",
    Reason.RESET: "група починає з нуля",
    Reason.ADJUSTMENT: "коригування від власника бота",
    Reason.ERASURE: "стирання даних",
}


def balance(found: Balance) -> Screen:
    own = found.standing
    text = f"💰 <b>{safe(shown_name(own.owner))}</b>: {chips(own.free)}"
    text += _in_play(own.staked - found.in_duels, found.in_duels)
    text += f" · місце {number(own.place)} із {number(found.rivals + 1)}"
    for invitation in found.invitations:
        text += f"\n✉️ Твоє запрошення: {terms_of(invitation)} · {until(invitation.until)}."
    if found.invitations:
        text += f" Забрати{' останнє' if len(found.invitations) > 1 else ''}: /skasuvaty"
    if found.calls_lapsed:
        text += f"\n{CALLS_LAPSED}, тож поки не кличу. Кликати знову: /klych"
    if found.bonus_helps:
        text += f"\nНа мілині? /bonus поповнить запас до {BONUS_LEVEL}. Або грай без ставки: /gra 0"
        return Screen(copyable(text), _bonus_keyboard(own.owner))
    if not own.chips:
        text += "\nЗавтра буде новий /bonus, а поки грай без ставки: /gra 0"
    return Screen(copyable(text))


def _in_play(at_the_table: int, in_duels: int) -> str:
    places = (at_the_table, "у грі"), (in_duels, "у дуелях")
    parts = [f"{number(amount)} {where}" for amount, where in places if amount]
    return f", ще {' і '.join(parts)}" if parts else ""


def bonus_offer(player: Player, why: str, *, table_is_taken: bool) -> Screen:
    keyboard = _bonus_keyboard(player, table_is_taken=table_is_taken)
    return Screen(addressed(player, as_html(why)), keyboard)


def _bonus_keyboard(owner: Player, *, table_is_taken: bool = False) -> Keyboard:
    bonus = Button("🎁 Забрати бонус", f"bonus:{owner.id}", style="success")
    return ((bonus,) if table_is_taken else (bonus, Button("Без ставки", "play:0")),)


def holdings(page: Page[Holding]) -> Screen:
    if not page.items:
        return Screen("Фішок у тебе поки немає: гаманець з’явиться в групі після /gra чи /balans.")
    lines = [
        f"{safe(held.group_title or 'Група')} — {chips(held.free)}"
        + _in_play(held.staked, held.in_duels)
        + (" · ✉️ твоє запрошення чекає" if held.inviting else "")
        for held in page.items
    ]
    return Screen(paragraphs("💰 <b>Твої фішки в групах</b>", lines), pager(page, "wallets"))


def top(page: Page[Standing], own: Standing | None, players: set[int], *, rated: bool) -> Screen:
    """Only `players`, who have played here, get medals."""
    rows = [(standing.place, standing.owner, chips(standing.chips)) for standing in page.items]
    own_row = (own.place, own.owner, chips(own.chips)) if own and own.place else None
    lines = ranked(rows, own_row, players)
    if not rows:
        lines = [f"Тут ще немає гаманців. Кожен починає з {number(OPENING_CHIPS)} фішок: /gra"]
    return Screen(
        paragraphs("🏆 <b>Найбагатші на районі</b>", lines), top_keyboard(page, "top", rated=rated)
    )


def history(player: Player, page: Page[Line], owners: dict[str, Player]) -> Screen:
    lines = []
    last_day = ""
    for line in page.items:
        when = kyiv_time(line.at)
        day = f"{when:%d.%m.%Y}"
        if day != last_day:
            lines.append(f"<i>{day}</i>")
            last_day = day
        what = LINE_NAMES[line.reason]
        if line.game:
            what += f", {'турнір' if line.tournament else 'партія'} {line.game}"
        elif line.note:
            what += f" («{safe(line.note)}»)"
        elif line.reason is Reason.GIFT:
            what += f" ({safe(name_beside(owners[line.other], player))})"
        lines.append(f"{when:%H:%M} <b>{signed(line.change)}</b> {what} → {number(line.balance)}")
    heading = f"📒 <b>{safe(shown_name(player))}</b>: історія фішок"
    return Screen(paragraphs(heading, lines), pager(page, f"history:{player.id}"))


def statistics(
    player: Player, found: Statistics, *, private: bool = False, progress: Sequence[str] = ()
) -> Screen:
    heading = f"📊 <b>{safe(shown_name(player))}</b>: статистика"
    scope = "Тут я рахую лише партії зі мною. Про партії в групі розповість /stat у тій групі."
    scope = scope if private else ""
    career, rival = found.career, found.rival
    if career is None:
        return Screen(paragraphs(heading, COUNTING, scope), chart=found.chart)
    record = career.with_bots if private else career.with_people
    bots = Record() if private else career.with_bots
    if not (record.games or bots.games or career.net):
        nothing = f"Ще жодної партії{' зі мною' if private else ''}. Почати: /gra"
        nothing = "Перша партія ще триває." if found.playing else nothing
        return Screen(paragraphs([heading, nothing], progress, scope), chart=found.chart)
    streaks = f"Перемог поспіль: {number(record.streak)}, рекорд — {number(record.best_streak)}"
    lines = [
        _record(record) if record.games else "",
        f"Підсумок усіх партій: {signed(career.net)}" if career.net or career.best_gain else "",
        f"Найбільший виграш: {chips(career.best_gain)}" if career.best_gain else "",
        streaks if record.games else "",
        f"З ботами: {_record(bots)}" if bots.games else "",
    ]
    if career.rating.games:
        lines.append(f"Рейтинг: {stars(career.rating.shown, career.rating.provisional)}")
    if private:
        rung = career.climb.rung
        lines.append(f"Рівень {rung:d} з {len(Rung)}: {name_of(rung)}")
    if rival:
        person, rivalry = rival
        score = f"рахунок {rivalry.ahead}:{rivalry.behind}"
        name = safe(name_beside(person, player))
        lines.append(f"Найчастіший суперник — {name}: {games(rivalry.games)}, {score}")
    badges = shelf(career, private=private)
    return Screen(paragraphs(heading, lines, progress, badges, scope), chart=found.chart)


def _record(record: Record) -> str:
    won = counted(record.wins, "перемога", "перемоги", "перемог")
    drawn = f", {counted(record.draws, 'нічия', 'нічиї', 'нічиїх')}" if record.draws else ""
    return f"{games(record.games)}, {won} ({round(100 * record.wins / record.games)}%){drawn}"


def gift(giver: Player, receiver: Player, amount: int, left: int) -> Screen:
    giver_name, receiver_name = member_names([giver, receiver])
    return Screen(
        f"💸 {mention(receiver, receiver_name)} отримує {chips_taken(amount)}. "
        f"{giver_name} пригощає й лишає собі {chips_taken(left)}."
    )
