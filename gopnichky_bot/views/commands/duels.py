"""/dueli, and the link for a friend."""

from collections.abc import Sequence

from core.deal import commitment
from core.game import ROUNDS
from gopnichky_bot.outbox.items import Button, Screen
from gopnichky_bot.services.queries.duels import DuelView
from gopnichky_bot.store.rows.friend_links import FriendLink
from gopnichky_bot.views.game.duel import IN_TWO_LINES, button, rival_name
from gopnichky_bot.views.links import sharing
from gopnichky_bot.views.text.names import safe, shown_name
from gopnichky_bot.views.text.words import copyable, folded_line, paragraphs, time_left, until

WITH_A_FRIEND = Button("🤝 Грати з другом", "friend")
LINK_MADE = "Посилання готове."
WITHDRAWN = Screen("Посилання забрано: воно більше не діє.")
HOW_A_LINK_WORKS = "Хто перший відкриє його й прийме виклик, той і суперник. Граєте без ставки."


def listing(own: Sequence[DuelView], links: Sequence[FriendLink], now: float) -> Screen:
    lines = [f"<b>{safe(title(view))}</b>\n{about(view)} · {turn(view)}" for view in own]
    none = "Дуелей у тебе зараз немає. У групі її почне /gra без поспіху, а тут — кнопка нижче."
    rows = [(button(f"{_sign(view)} {title(view)}", view.ref, "show"),) for view in own]
    rows += [
        (Button(f"🔗 Посилання · ще {time_left(it.until - now)}", f"friend:{it.token}:show"),)
        for it in links
    ]
    text = paragraphs("⚔️ <b>Твої дуелі</b>", *(lines or [copyable(none)]))
    return Screen(text, (*rows, (WITH_A_FRIEND,)))


def title(view: DuelView) -> str:
    return rival_name(view) + (f" · «{view.group_title}»" if view.group_title else "")


def about(view: DuelView) -> str:
    scores = view.table.dealt.scores
    return f"Раунд {view.table.stage} із {ROUNDS} · {scores[view.seat]}:{scores[1 - view.seat]}"


def turn(view: DuelView) -> str:
    left = f"ще {time_left(view.seconds_left)}" if view.seconds_left > 0 else "час уже вийшов"
    if view.awaited:
        return f"Твій хід, {left}"
    return "Можна забрати перемогу" if view.may_claim else f"Хід суперника, {left}"


def _sign(view: DuelView) -> str:
    if view.awaited:
        return "⏳"
    return "🏁" if view.may_claim else "✅"


def in_a_group(username: str) -> Screen:
    text = "Дуелі грають в особистому чаті зі мною. Запросити на нову: /gra без поспіху"
    own = Button("Мої дуелі", url=f"https://t.me/{username}?start=dueli")
    return Screen(copyable(text), ((own,),))


def address(link: FriendLink, username: str) -> str:
    return f"https://t.me/{username}?start=friend_{link.token}"


def share_link(url: str) -> str:
    return sharing(url, "Зіграймо в Гопнічкі? Карткова дуель, у якій кожен ходить, коли має час.")


def link(made: FriendLink, username: str) -> Screen:
    url = address(made, username)
    text = paragraphs(
        ["🤝 <b>Посилання для друга</b>", url],
        [HOW_A_LINK_WORKS, f"Діє {until(made.until)}. Коли його приймуть, я тобі напишу."],
        folded_line("Відбиток ключа", commitment(made.key)),
    )
    withdraw = Button("Забрати посилання", f"friend:{made.token}:withdraw")
    return Screen(text, ((withdraw,), (Button("📨 Надіслати другові", url=share_link(url)),)))


def offer(made: FriendLink) -> Screen:
    text = paragraphs(
        f"🃏 <b>{safe(shown_name(made.host))} кличе тебе на дуель у Гопнічкі</b>",
        IN_TWO_LINES,
        "Ставки немає, а ходити можна будь-коли: я напишу, коли настане твоя черга.",
        folded_line("Відбиток ключа", commitment(made.key)),
    )
    return Screen(text, ((Button("Прийняти", f"friend:{made.token}:accept", style="success"),),))
