"""A person's home page, in the shape of `Home` in `web/static/frames.js`."""

from core.ladder import WINS_TO_CLIMB, Climb, Rung
from core.seats import Player
from core.table import Table
from core.view import view_of
from gopnichky_bot.link_tokens import LinkTokens, TableRef
from gopnichky_bot.services.queries.duels import DuelView
from gopnichky_bot.services.queries.home import InGroup, Overview
from gopnichky_bot.store.home import RecentGame
from gopnichky_bot.store.rows.friend_links import FriendLink
from gopnichky_bot.store.transaction import GroupState
from gopnichky_bot.views.commands import duels, progress
from gopnichky_bot.views.commands.guide import link_to_add
from gopnichky_bot.views.game.invitation import terms_of
from gopnichky_bot.views.game.ladder import HOW_TO_CLIMB
from gopnichky_bot.views.links import to_message
from gopnichky_bot.views.page import puzzle
from gopnichky_bot.views.page.felt import Json, round_title
from gopnichky_bot.views.page.past import title
from gopnichky_bot.views.page.table import thinking
from gopnichky_bot.views.text.names import seat_names
from gopnichky_bot.views.text.opponents import CHARACTERS
from gopnichky_bot.views.text.words import (
    chips,
    day_and_minute,
    marks,
    number,
    points,
    signed,
    stake,
    until,
    variant,
)

_HOW_TO_PLAY = (
    "У тебе 13 карт на 13 раундів, і в кожному на кону приз.",
    "Обирай карту потай: найстарша бере приз. Туз — наймолодший.",
    "Кожну карту кладеш лише раз. Хто набере більше очок, той перемагає.",
)
_WITH_A_BOT = "Гра з ботом"
_UNTITLED = "Група"
LINK_ID_LENGTH = 8
"""A link is named in a URL by the start of its token, since hosts log URLs."""


def home(found: Overview, person: Player, link_tokens: LinkTokens, username: str) -> Json:
    return {
        "tables": tables(found.tables, found.duels, person, link_tokens),
        "links": [friend_link(link, username) for link in found.links],
        "unseen": [_unseen(game, link_tokens) for game in found.unseen],
        "intro": () if found.games else _HOW_TO_PLAY,
        "ladder": _ladder(found.climb, playing=any(group.private for group in found.tables)),
        "puzzle": puzzle.caption(found.notes.puzzles, found.today),
        "progress": progress.lines(found.notes, found.today),
        "progress_is_behind": found.progress_is_behind,
        "groups": [_group(group, person) for group in found.groups.items],
        "more": found.groups.more,
        "add": link_to_add(username),
        "games": [_game(game, person, link_tokens) for game in found.games],
    }


def tables(
    groups: list[GroupState], in_play: list[DuelView], person: Player, link_tokens: LinkTokens
) -> list[Json]:
    """The person's games, the most urgent first.

    A group's table has a clock, so it leads. Then come the games that wait for the person.
    """
    entries = [_table(group, person, link_tokens) for group in groups if not group.private]
    entries.sort(key=lambda entry: not entry["due"])
    untimed = [_duel(view, link_tokens) for view in in_play]
    untimed += [_table(group, person, link_tokens) for group in groups if group.private]
    return entries + sorted(untimed, key=lambda entry: not entry["due"])


def friend_link(link: FriendLink, username: str) -> Json:
    address = duels.address(link, username)
    return {
        "id": link.token[:LINK_ID_LENGTH],
        "address": address,
        "share": duels.share_link(address),
        "about": f"{duels.HOW_A_LINK_WORKS} Діє {until(link.until)}.",
    }


def _duel(view: DuelView, link_tokens: LinkTokens) -> Json:
    return {
        "token": link_tokens.token("table", view.ref),
        "id": f"{view.group_id}:{view.table.number}",
        "kind": "duel",
        "title": f"Дуель: {duels.title(view)}",
        "about": duels.about(view),
        "turn": duels.turn(view),
        "due": view.awaited,
    }


def _table(group: GroupState, person: Player, link_tokens: LinkTokens) -> Json:
    table = group.table().table
    view = view_of(table, person)
    if view.seat is None and (past := group.table().rematch_of):
        # A page sits down from the last game's result, whose button shows the stake.
        return {
            "token": link_tokens.token("table", TableRef(group.group_id, past.number, past.tag)),
            "id": f"{group.group_id}:{table.number}:rematch",
            "kind": "rematch",
            "title": group.group.title or _UNTITLED,
            "about": f"{variant(table.terms)} · {stake(table.terms)}",
            "turn": f"На реванш чекає {seat_names(table)[0]}",
            "due": False,
        }
    due = view.seat in view.awaited
    stage = round_title(view.game) if view.game else "Стіл відкрито"
    turn = "Твій хід!" if due else thinking(view, seat_names(table)) or "Відкриваю карти…"
    return {
        "token": link_tokens.token("table", TableRef.of(group.group_id, table)),
        "id": f"{group.group_id}:{table.pot_number}",
        "kind": "solo" if group.private else "group",
        "title": _WITH_A_BOT if group.private else group.group.title or _UNTITLED,
        "about": f"{stage} · {variant(table.terms)}",
        "turn": turn if view.game else "Чекаємо на гравців",
        "due": due,
    }


def _unseen(game: RecentGame, link_tokens: LinkTokens) -> Json:
    return {
        "token": link_tokens.token("table", TableRef.of(game.group_id, game.table)),
        "title": _WITH_A_BOT,
        "about": f"Закінчилася {day_and_minute(game.at)}",
        "turn": title(game.table),
        "due": False,
    }


def _ladder(climb: Climb, *, playing: bool) -> Json:
    name, about = CHARACTERS[climb.rung]
    top = climb.rung == max(Rung)
    wins = f"{climb.wins}" if top else f"{climb.wins} із {WINS_TO_CLIMB}"

    def mark(rung: Rung) -> str:
        if rung == climb.rung:
            return f"🏆 {wins}"
        return "✓" if rung < climb.rung else "🔒"

    rungs = [
        {
            "rung": rung,
            "name": CHARACTERS[rung][0],
            "mark": mark(rung),
            "open": rung <= climb.rung and not playing,
            "next": rung == climb.rung,
        }
        for rung in Rung
    ]
    return {
        "caption": "партія вже триває" if playing else f"суперник — {name}",
        "rungs": rungs,
        "about": f"{name}. {about} {'Сильніших немає.' if top else HOW_TO_CLIMB}",
    }


def _group(group: InGroup, person: Player) -> Json:
    """An invitation's host is not named: they may never have played this person."""
    held = chips(group.free) + (f", ще {number(group.staked)} у грі" if group.staked else "")
    week = f"Місце цього тижня: {group.place}" if group.place else "Цього тижня ще без балів"
    waiting = ""
    if invitation := group.invitation:
        own = invitation.host.id == person.id
        whose = "Твоє запрошення чекає" if own else "На тебе чекає запрошення"
        waiting = f"✉️ {whose}\n{terms_of(invitation)}"
    elif lobby := group.lobby:
        waiting = f"🃏 У чаті відкрито стіл\n{variant(lobby)} · {stake(lobby)}"
    return {
        "title": group.title or _UNTITLED,
        "about": f"{held}\n{week}",
        "invitation": waiting,
        "link": to_message(group.chat_id, group.message),
    }


def _game(game: RecentGame, person: Player, link_tokens: LinkTokens) -> Json:
    table = game.table
    table_ref = TableRef.of(game.group_id, table)
    seat, names = table.seat_of(person), seat_names(table)
    rival = names[1 - seat] if len(names) == 2 else ""
    company = " · ".join(filter(None, (game.group_title, rival)))
    return {
        "title": _outcome(table, seat),
        "about": f"{company}\n{day_and_minute(game.at)}".strip(),
        "seat": seat,
        "replay": link_tokens.token("replay", table_ref) if table.begun else None,
    }


def _outcome(table: Table, seat: int) -> str:
    if table.resigned:
        return f"🏳 Поразка в раунді {table.stage}"
    scores, staked = table.dealt.scores, table.terms.stake
    place = 1 + sum(merit > table.merits[seat] for merit in table.merits)
    alone_first = place == 1 and table.merits.count(table.merits[seat]) == 1
    outcome = "🏆 Перемога" if alone_first else f"Місце {place} із {len(scores)}"
    if table.dealt.drawn:
        outcome = "Нічия"
    score = points(scores[seat])
    if table.terms.tournament and table.is_final_game:
        series = table.series
        standing = f"місце {series.places[seat]} із {len(scores)}" if table.winners else "нічия"
        outcome = f"Турнір: {standing}"
        score = marks(series.points[seat])
    elif len(scores) == 2:
        if place > 1:
            outcome = "Поразка"
        score = f"{scores[seat]}:{scores[1 - seat]}"
    gain = signed(table.payouts[seat] - staked) if staked and table.is_final_game else ""
    return " · ".join(filter(None, (outcome, score, gain)))
