"""An unhurried duel: its notice in the group, and its message in a private chat."""

from core.cards import RANKS
from core.ending import Ending
from core.game import ROUNDS, Game
from core.invitation import Invitation
from core.seats import Player
from core.table import Table
from gopnichky_bot.link_tokens import TableRef
from gopnichky_bot.outbox.items import Button, Keyboard, Screen
from gopnichky_bot.services.play.rematch import Rematch
from gopnichky_bot.services.queries.duels import DuelShown, DuelView
from gopnichky_bot.views.game import answers
from gopnichky_bot.views.game.board import ACE_IS_LOWEST, ANOTHER_TIE, round_lines
from gopnichky_bot.views.game.news import early_end
from gopnichky_bot.views.links import Links, with_button_on_top
from gopnichky_bot.views.text.names import mention, safe, seat_names
from gopnichky_bot.views.text.words import (
    NBSP,
    RANK_NAMES,
    bank,
    burning,
    chips,
    chips_taken,
    folded,
    folded_line,
    listed,
    paragraphs,
    points,
    priced,
    prizes,
    ranks,
    signed,
    stake,
    until,
)

OPENING = "Відкриваю дуель."
RESIGNED = "Дуель завершено."
CALLED_OFF = "Дуель скасовано."
CLAIMED = "Перемога твоя!"
ROUND_IS_OVER = "Цей раунд уже зіграно, зараз покажу наступний."
IN_TWO_LINES = (
    f"13 раундів, і в кожному обоє потай кладуть по карті: старша бере приз. {ACE_IS_LOWEST}",
    "Кожну карту кладеш лише раз. Хто набере більше очок, той перемагає.",
)


def link(username: str, ref: TableRef) -> str:
    return f"https://t.me/{username}?start=duel_{ref.group_id}_{ref.number}_{ref.tag}"


def button(label: str, ref: TableRef, action: str) -> Button:
    return Button(label, f"duel:{ref.group_id}:{ref.number}:{ref.tag}:{action}")


def rival_name(view: DuelView) -> str:
    return seat_names(view.table)[1 - view.seat]


# In the group


def notice(table: Table) -> Screen:
    pair = listed(list(map(safe, seat_names(table))))
    ace = " · туз 14" if table.terms.ace == 14 else ""
    terms = f"Партія {table.number} · Стратегія{ace} · {stake(table.terms)}"
    fairness = folded_line("Відбиток ключа", table.commitment)
    if not table.ending:
        text = paragraphs([f"🃏 <b>{pair} грають без поспіху</b>", terms, fairness])
        return Screen(text, _move_button(table))
    outcome = "Дуель зіграно, підсумок нижче." if table.is_settled else called_off(table)
    return Screen(paragraphs([f"🃏 <b>{pair}</b>: дуель без поспіху", terms, outcome, fairness]))


def call(table: Table, person: Player) -> Screen:
    names, seat = list(map(safe, seat_names(table))), table.seat_of(person)
    text = (
        f"⏳ {mention(person, names[seat])} → твій хід у дуелі, суперник — {names[1 - seat]}. "
        "Не можу написати тобі особисто, тож кличу тут."
    )
    return Screen(text, _move_button(table))


def _move_button(table: Table) -> Keyboard:
    return ((Button("Зробити хід", f"move:{table.number}:{table.tag}", style="primary"),),)


def called_off(table: Table) -> str:
    why = (
        "Бота відновлено з резервної копії, тож дуель"
        if table.ending is Ending.RESTORED
        else "Дуель"
    )
    refunded = ", а ставки повернуто" if table.terms.stake else ""
    return f"{why} скасовано. Вона не рахується{refunded}."


# In a private chat


def message(found: DuelShown, now: float, links: Links | None, *, reminder: bool) -> Screen:
    if not (view := found.in_play):
        return with_button_on_top(_ended(found), links.to_replay(found.table) if links else None)
    game, seat = found.table.dealt, found.seat
    heading = (
        f"{'⏰' if reminder else '🃏'} {_title(found)} · раунд {game.round_number} із {ROUNDS}"
    )
    story = [last_round(game, seat)] if game.rounds else IN_TWO_LINES
    ace = f" · туз{NBSP}14" if game.ace == 14 else ""
    text = paragraphs(
        [heading, *story, _score(found) + ace],
        [
            f"На кону: <b>{prizes(game.at_stake)}</b> = {points(game.points(game.at_stake))}",
            f"Далі призи: {ranks(game.prizes_left)}",
            f"У суперника: <code>{ranks(game.hand(1 - seat))}</code>" if game.rounds else "",
        ],
        [*map(safe, status(view, now)), _so_far(found.table)],
    )
    return Screen(text, _keyboard(found, view, links.to_table(found.table) if links else None))


def status(view: DuelView, now: float) -> list[str]:
    """Whose turn it is, and what the limits mean for the player. Plain text."""
    duel, rival, deadline = view.duel, rival_name(view), until(now + view.seconds_left)
    if view.awaited:
        turn = f"✅ {rival} чекає на тебе" if duel.laid_at is not None else "⏳ Твій хід"
        if not duel.is_on:
            limit = f"Без першої карти {deadline} дуель скасую."
        elif duel.claim_at is None:
            limit = ""
        elif view.seconds_left > 0:
            limit = f"Час на хід — {deadline}."
        else:
            limit = "Час вийшов, і суперник може забрати перемогу. Поки не забрав, ще встигнеш."
        price = view.stake_to_pay
        return [
            turn,
            limit,
            f"З першою картою спишу ставку: {chips_taken(price)}." if price else "",
        ]
    card = RANK_NAMES[view.table.laid[view.seat] or 0]
    if view.may_claim:
        limit = "Час суперника вийшов. Забирай перемогу або чекай далі."
    elif duel.is_on:
        limit = f"Суперник має час {deadline}."
    else:
        limit = f"Без відповіді {deadline} дуель скасую."
    return [f"Твоя карта: {card}. Поки {rival} думає, можна передумати.", limit]


def _title(found: DuelShown) -> str:
    rival = safe(seat_names(found.table)[1 - found.seat])
    return f"<b>Дуель: {rival}</b>" + (
        f" · «{safe(found.group_title)}»" if found.group_title else ""
    )


def _score(found: DuelShown) -> str:
    table, seat = found.table, found.seat
    scores, (ahead, behind) = table.dealt.scores, found.head_to_head
    parts = [
        f"Рахунок <b>{scores[seat]}:{scores[1 - seat]}</b>" if table.begun else "",
        f"за весь час {ahead}:{behind}" if ahead or behind else "",
        bank(table.pot) if table.pot else "",
    ]
    line = " · ".join(filter(None, parts))
    return line[:1].upper() + line[1:]


def last_round(game: Game, seat: int) -> str:
    played, number = game.rounds[-1], len(game.rounds)
    mine, theirs = (RANK_NAMES[played.cards[who] or 0] for who in (seat, 1 - seat))
    haul = game.points(game.hauls[-1])
    if played.taker is not None:
        outcome = f"{'Береш' if played.taker == seat else 'Суперник бере'} {points(haul)}"
    elif game.burned_in(number):
        outcome = f"Нічия. 🔥 {burning(haul)}"
    else:
        outcome = f"Нічия. {ANOTHER_TIE}"
    return f"Раунд {number}: твоя {mine}, у суперника {theirs}. {outcome}"


def _so_far(table: Table) -> str:
    if not table.begun:
        return folded_line("Відбиток ключа", table.commitment)
    rounds = reversed(round_lines(table.dealt, list(map(safe, seat_names(table))), ()))
    proof = [f"Відбиток ключа: <code>{table.commitment}</code>"]
    if table.ending:
        proof.append(f"Ключ: <code>{table.key}</code>")
    return folded("Перебіг партії", *rounds, *proof)


def _keyboard(found: DuelShown, view: DuelView, to_page: Button | None) -> Keyboard:
    """Rows that come and go are on top, and a spent card leaves a gap, so that no button moves."""
    ref, game = found.ref, found.table.dealt
    hand = game.hand(found.seat)
    cards = tuple(
        button(RANK_NAMES[rank], ref, f"{game.round_number}:{rank}")
        if rank in hand
        else button("·", ref, "hand")
        for rank in RANKS
    )
    claim = ((button("🏁 Забрати перемогу", ref, "claim"),),) if view.may_claim else ()
    onward = () if view.awaited else _next_duel(found)
    leave = button("Здатися" if view.duel.is_on else "Скасувати дуель", ref, "ask")
    return *claim, *onward, cards[:7], cards[7:], (to_page, leave) if to_page else (leave,)


def _next_duel(found: DuelShown) -> Keyboard:
    if not (waiting := found.waiting):
        return ()
    return ((button(f"➡️ Твій хід: {rival_name(waiting)}", waiting.ref, "show"),),)


def _ended(found: DuelShown) -> Screen:
    table, seat, ref = found.table, found.seat, found.ref
    if not table.is_settled:
        text = paragraphs([f"🃏 {_title(found)}", called_off(table), "Твої дуелі: /dueli"])
        return Screen(text, _next_duel(found))
    if not table.winners:
        outcome = "🤝 <b>Нічия!</b>" + (" Ставки повертаю." if table.pot else "")
    else:
        outcome = "🏆 <b>Твоя перемога!</b>" if seat in table.winners else "<b>Поразка.</b>"
        gain = table.payouts[seat] - table.terms.stake
        outcome += f" {signed(gain)[0]}{chips(abs(gain))}" if gain else ""
    names = list(map(safe, seat_names(table)))
    text = paragraphs(
        [f"🏁 {_title(found)}", last_round(table.dealt, seat)],
        [outcome, "" if table.over else f"{early_end(table, names)}.", _score(found)],
        _so_far(table),
    )
    again = button(priced("🔁 Реванш", table.terms.stake), ref, "again")
    rival_is_known = not table.people[1 - seat].erased
    row = (*([again] if rival_is_known else []), button("🔎 Розбір", ref, "review"))
    return Screen(text, (*_next_duel(found), row))


def warning(view: DuelView) -> str:
    """What leaving the duel now would mean. Plain text."""
    stake_at_risk = view.table.terms.stake
    if view.duel.is_on:
        return "Це буде поразка" + (", і банк забере суперник." if stake_at_risk else ".")
    return "Вона не зарахується" + (", а ставки повернуться." if stake_at_risk else ".")


def confirm_resigning(view: DuelView) -> Screen:
    """The safe button is at the bottom, under the finger that has just tapped."""
    if view.duel.is_on:
        question, sure = "Здаєшся?", button("Так, здаюся", view.ref, "resign")
    else:
        question, sure = "Скасувати дуель?", button("Так, скасувати", view.ref, "off")
    text = f"Дуель: {safe(rival_name(view))}. {question} {warning(view)}"
    return Screen(text, ((sure,), (Button("Граю далі", "duel:on"),)))


def laid(card: int, *, final: bool) -> str:
    return f"{answers.laid(card)}. {'Відкриваю карти.' if final else 'Чекаємо на суперника.'}"


def rematch(outcome: Rematch) -> str:
    if isinstance(outcome, Invitation):
        return "Виклик на реванш чекає в групі три дні. Щойно його приймуть, я тобі напишу."
    return answers.DEALT
