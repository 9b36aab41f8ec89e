"""One viewer's frame of a table that has ended."""

from dataclasses import dataclass, replace
from typing import Self

from core.ending import Ending
from core.invitation import Invitation
from core.series import USUAL_LENGTH
from core.table import Table
from core.view import view_of
from gopnichky_bot.outbox.news import Report
from gopnichky_bot.services.play.page import may_rematch
from gopnichky_bot.store.transaction import GroupState
from gopnichky_bot.views.game.answers import stakes_returned
from gopnichky_bot.views.game.board import WHAT_A_MARK_IS
from gopnichky_bot.views.game.invitation import left_in_the_chat
from gopnichky_bot.views.game.ladder import progress
from gopnichky_bot.views.game.result import headline, rating_change, remarks
from gopnichky_bot.views.page.felt import Json
from gopnichky_bot.views.page.labels import APP
from gopnichky_bot.views.page.table import Viewer, setting
from gopnichky_bot.views.text.names import plain_member_names, safe, seat_names
from gopnichky_bot.views.text.opponents import name_of
from gopnichky_bot.views.text.words import burning, chips, marks, plain, points, signed

_OVER: Json = {"stage": "over", "clock": None, "pick": None, "prompt": "", "notice": ""}
_OVER |= {"waiting": (), "placed": (), "warnings": {}}


@dataclass(frozen=True)
class PastTableNotes:
    """What the group still holds about a past table."""

    report: Report | None
    rematch: bool
    unseen: bool
    invitation: Invitation | None
    queue: tuple[str, ...]

    @classmethod
    def of(cls, group: GroupState, table: Table, now: float) -> Self:
        notes, next_up = group.notes, group.next_up
        last = notes.last_game if notes.last_game and notes.last_game.tag == table.tag else None
        standing = notes.standing_invitations(now)
        return cls(
            report=last.report if last else notes.unseen.get(table.number),
            rematch=may_rematch(group, table, now),
            unseen=table.number in notes.unseen,
            invitation=next((it for it in standing if it.tag == table.tag), None),
            queue=tuple(plain_member_names(next_up.people)) if last and next_up else (),
        )


def past_frame(
    table: Table,
    viewer: Viewer,
    replay: str,
    following: Table | None,
    notes: PastTableNotes,
) -> Json:
    """`replay` is the token of the table's replay page, and `following` the group's live table."""
    view = view_of(table, viewer.person)
    names = seat_names(table)
    report = notes.report or Report()
    seated = view.seat is not None
    stake = table.terms.stake
    result = _result(table, names, report) if table.is_settled else _no_result(table, notes)
    again = bool(view.game and seated and notes.rematch and (table.is_final_game or table.resigned))
    again &= table.is_counted or not table.terms.unhurried
    as_a_tournament = replace(table.terms, games=USUAL_LENGTH)
    # Only this table's players are told of a later table, and only if it is their rematch.
    if again and following and not following.game and following.terms == table.terms:
        result["note"].append(f"На реванш уже чекає {seat_names(following)[0]}.")
    elif again and following and not following.game and following.terms == as_a_tournament:
        result["note"].append(f"На турнір уже чекає {seat_names(following)[0]}.")
    elif again and notes.queue:
        result["note"].append(f"У черзі до столу: {', '.join(notes.queue)}")
    result |= {
        "note": "\n".join(filter(None, result["note"])),
        "replay": replay if table.begun else None,
        "price": f"ставка {chips(stake)}" if stake else "",
        "unseen": seated and notes.unseen,
        "solo": _solo(table, report, again=again) if seated else None,
    }
    one_game = not (table.terms.tournament or table.terms.unhurried)
    allowed = {
        "rematch": again,
        "series": again and one_game,
        "withdraw": seated and notes.invitation,
    }
    own = {"seat": view.seat, "result": result, "can": [move for move in allowed if allowed[move]]}
    return setting(table, names, viewer.token) | _OVER | own


def title(table: Table) -> str:
    """How the table ended, in one line."""
    if table.resigned:
        return f"🏳 {seat_names(table)[0]} здається в раунді {table.stage}"
    if not table.game:
        return "Стіл закрито"
    if table.ending is Ending.RESTORED:
        return "⏹ Партію скасовано: бота відновлено з резервної копії"
    if table.ending is Ending.CALLED_OFF:
        return "⏹ Дуель скасовано"
    if not table.is_settled:
        return "⏹ Партію з ботом перервано: є живий суперник"
    if not table.is_final_game:
        return f"Турнір після {len(table.series.games)} із {table.terms.games} партій"
    return plain(headline(table, list(map(safe, seat_names(table)))))


def _solo(table: Table, report: Report, *, again: bool) -> Json | None:
    """The button that starts a game with a bot, if that is the viewer's natural next step."""
    if report.climb:
        before, after = report.climb
        if after.rung > before.rung:
            return {"words": f"Далі — {name_of(after.rung)}", "rung": after.rung}
    goes_on = table.over and not table.is_final_game
    return None if again or goes_on else {"words": APP["solo"], "rung": None}


def _result(table: Table, names: list[str], report: Report) -> Json:
    game, terms = table.dealt, table.terms
    series = table.series
    scores = list(map(points, game.scores))
    if terms.tournament:
        scores = [
            f"{marks(earned)} ({total})"
            for earned, total in zip(series.points, series.totals, strict=True)
        ]
    paid = terms.stake and table.is_final_game
    rows = [
        {
            "seat": seat,
            "place": series.places[seat],
            "score": scores[seat],
            "rating": rating_change(report.ratings[seat]) if seat in report.ratings else "",
            "chips": signed(table.payouts[seat] - terms.stake) if paid else "",
            "won": seat in table.winners,
        }
        for seat in series.ranking
    ]
    note = [f"🔥 {burning(game.burned)}" if game.burned else "", WHAT_A_MARK_IS]
    if table.is_final_game:
        blocks = remarks(table, list(map(safe, names)), report)
        note = [plain(line) for block in blocks for line in block]
    return {"title": title(table), "rows": rows, "note": note, "interim": not table.is_final_game}


def _no_result(table: Table, notes: PastTableNotes) -> Json:
    climb = notes.report.climb if notes.report else None
    note = [
        left_in_the_chat(notes.invitation) if notes.invitation else "",
        stakes_returned(table) if table.terms.stake else "",
        plain(progress(table, *climb)) if climb else "",
    ]
    return {"title": title(table), "rows": (), "note": note, "interim": False}
