"""Turning outbox items into screens and pictures."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.ending import Ending
from core.review import review
from core.seats import Mode
from gopnichky_bot.outbox.items import (
    Board,
    DuelMessage,
    DuelNotice,
    FinalEdit,
    Notice,
    OutboxItem,
    QueuedMessage,
    Reply,
    Result,
    Screen,
    SlowReply,
)
from gopnichky_bot.outbox.news import Report
from gopnichky_bot.state.live import Live
from gopnichky_bot.state.timing import Timing
from gopnichky_bot.views.game import duel
from gopnichky_bot.views.game.board import final_board, interrupted, open_board
from gopnichky_bot.views.game.invitation import accept_button, notice
from gopnichky_bot.views.game.ladder import resigned
from gopnichky_bot.views.game.lobby import closed_lobby, dealt_lobby, open_lobby
from gopnichky_bot.views.game.news import crowned
from gopnichky_bot.views.game.result import resignation, result
from gopnichky_bot.views.game.review import review_screen
from gopnichky_bot.views.links import Links, unlinked, with_button, with_button_on_top
from gopnichky_bot.views.pictures import draw_balance, draw_chances, draw_result
from gopnichky_bot.views.pictures.podium import draw_podium
from gopnichky_bot.views.text.names import addressed, seat_names
from gopnichky_bot.views.text.words import paragraphs


def board_screen(
    board: Board, live: Live, timing: Timing, deadline: float, now: float, *, private: bool
) -> Screen:
    seconds = timing.allowance(live)
    if live.table.game:
        # A board posted in mid-round shows the time left: a whole turn's length would mislead.
        fresh = board.shown and (board.moving or board.repost or board.moved_in == board.stage)
        screen = open_board(
            live.table,
            min(seconds, deadline - now) if fresh else seconds,
            # A mention notifies only in a new message, and nobody wants one for every /gra.
            mentions=board.message is None,
            calling=board.calling,
            notify=not board.shown,
            hurried=seconds < timing.turn(live.rules, live.table.terms.mode),
            private=private,
            queue=live.queue,
            untimed=live.clock.untimed,
            throttled=board.throttled,
        )
        if live.offered and live.offered.stands(now):
            return replace(
                screen, keyboard=((accept_button(live.offered, named=True),), *screen.keyboard)
            )
        return screen
    lobby = open_lobby(
        live.table,
        deadline if board.shown else now + seconds,
        now,
        called=live.called,
        mentions=board.message is None,
        extensions=live.clock.extensions,
        bare=live.bare,
        kept_for=live.kept_for,
        promise=live.standing_promise,
        offered=live.offered,
        bot_games=live.rules.bot_games,
    )
    return _with_crowning(board, lobby)


def message_screen(messages: list[QueuedMessage]) -> Screen:
    if isinstance(body := messages[0].body, Result):
        if body.table.resigned:
            return resignation(body.table, body.report or Report())
        return result(body.table, body.queue, body.report, messages[0].crowning, body.offered)
    return _with_crowning(messages[0], _screen(messages))


def linked(screen: Screen, item: OutboxItem, live: Live | None, links: Links | None) -> Screen:
    """The screen with a button to the item's page, or with no links if Telegram refused one."""
    if item.unlinked:
        return unlinked(screen)
    if links and isinstance(item, Board) and live and live.table.game:
        return with_button(screen, links.to_table(live.table))
    if links and isinstance(item, QueuedMessage) and isinstance(item.body, Result):
        return with_button_on_top(screen, links.to_replay(item.body.table))
    return screen


def slow_reply_screen(queued: QueuedMessage, slow_reply: SlowReply) -> tuple[Screen, bytes | None]:
    """A game's review and its picture. This is slow, so call it off the event loop."""
    table = slow_reply.table
    found = review(table.dealt, table.terms.mode is Mode.BLIND, resigned=not table.over)
    picture = draw_chances(found, seat_names(table)) if queued.picture else None
    return _with_crowning(
        queued, review_screen(table, found, slow_reply.group_id, slow_reply.elsewhere)
    ), picture


def _with_crowning(item: OutboxItem, screen: Screen) -> Screen:
    if not item.crowning:
        return screen
    return replace(screen, text=paragraphs(crowned(item.crowning), screen.text))


def _screen(messages: list[QueuedMessage]) -> Screen:
    match [queued.body for queued in messages]:
        case [Reply(screen)]:
            return screen
        case [FinalEdit(table, Ending.PLAYED)]:
            return final_board(table)
        case [FinalEdit(table, Ending.DEALT)]:
            return dealt_lobby(table)
        case [FinalEdit(table, Ending.RESIGNED)]:
            return resigned(table)
        case [FinalEdit(table, Ending.INTERRUPTED)]:
            return interrupted(table)
        case [DuelNotice(table, calling)]:
            return duel.call(table, calling) if calling else duel.notice(table)
        case [DuelMessage(screen=Screen() as screen)]:
            return screen
        case [Notice(invitation)]:
            return notice(invitation)
        case [FinalEdit(table, ending)]:
            return closed_lobby(table, ending)
        case bodies:
            replies = (_addressed(body) for body in bodies if isinstance(body, Reply))
            return Screen(paragraphs(*replies))


def picture_drawer(queued: QueuedMessage) -> Callable[[], bytes] | None:
    """A slow function that draws the message's picture, if any, to be run off the event loop."""
    match queued.body if queued.picture else None:
        case Result(table) if table.terms.tournament:
            return partial(draw_podium, table.series, seat_names(table))
        case Result(table):
            return partial(draw_result, table.dealt, seat_names(table), table.number, table.winners)
        case Reply(Screen(chart=chart)) if chart:
            return partial(draw_balance, chart.balances, chart.first_day, chart.last_day)
    return None


def _addressed(reply: Reply) -> str:
    """A merged message replies to nobody, so a part with no heading says whom it is for."""
    text = reply.screen.text
    return text if "<b>" in text else addressed(reply.asker, text)
