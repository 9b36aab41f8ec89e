"""The outbox's policy, with no database and no Telegram."""

from copy import deepcopy

import pytest

from core.ending import Ending
from core.invitation import Invitation, Lapse
from core.seats import Player, Terms
from core.table import Table
from gopnichky_bot.outbox.items import Board, Cleanup, DeferredReply, Reply, Result, Screen, Subject
from gopnichky_bot.outbox.outcomes import Delivered, Failed, Flooded, settle
from gopnichky_bot.outbox.pace import Pace
from gopnichky_bot.outbox.queue import Outbox

PACE, NOW = Pace(20), 1000.0
OLYA, IVAN = Player(1, "Оля"), Player(2, "Іван")
TABLE = Table(1, Terms(0), "00")


def reply(words, asker=OLYA, *, long=False):
    return Reply(Screen(words + " " * 400 * long), asker)


def name(item):
    if isinstance(item, Board):
        return f"board {item.stage}"
    return item.body.screen.text.strip() if isinstance(item.body, Reply) else item.body.kind


def write(outbox, outcome=None):
    """Make the next write, as the sender does. Returns when it went, and what it was."""
    at = outbox.write_at(PACE)
    outbox.schedule_board_move(at)
    batch = deepcopy(outbox.next_batch(PACE, at))
    moves = isinstance(batch[0], Board) and batch[0].moving
    sent = Delivered(None if batch[0].message and not moves else 100 + outbox.last_id + batch[0].id)
    settle(outbox, batch, outcome or sent, PACE, at)
    return round(at - NOW, 1), " + ".join(map(name, batch))


def drain(outbox):
    return [write(outbox) for _ in iter(lambda: outbox.write_at(PACE), None)]


@pytest.fixture
def outbox():
    return Outbox()


@pytest.fixture
def playing():
    """Round 1 has long been on show."""
    return Outbox(Board(id=1, due=None, stage=1, message=50, shown=True), last_id=1)


@pytest.mark.parametrize("per_minute", [1, 9, 10, 20, 600])
def test_no_minute_holds_more_than_the_limit(playing, per_minute):
    pace, moments = Pace(per_minute), [NOW]
    for stage in range(3 * per_minute):
        playing.turn_board(stage % 2, moments[-1])
        moments.append(playing.write_at(pace))
        playing.charge(playing.board, pace, moments[-1])
    spans = [moments[n + per_minute] - moments[n] for n in range(1, 2 * per_minute)]
    assert 60 <= min(spans) <= 62


def test_a_reveal_stays_up_for_three_seconds(playing):
    playing.turn_board(2, NOW)
    assert write(playing) == (0, "board 2")
    playing.turn_board(3, NOW)
    assert write(playing)[0] == pytest.approx(3, abs=0.11)


def test_ticks_wait_for_their_neighbours_and_leave_a_token_for_the_reveal(playing):
    moments = []
    for _ in range(3):
        playing.touch_board(NOW)
        moments.append(write(playing)[0])
    playing.turn_board(2, NOW)
    assert moments == [0.5, 1.5, 3.9] and write(playing) == (4.9, "board 2")


def test_a_board_that_changed_while_it_was_in_flight_is_written_again(playing):
    playing.turn_board(2, NOW)
    drawn = deepcopy(playing.board)
    playing.touch_board(NOW)
    settle(playing, [drawn], Delivered(), PACE, NOW)
    assert playing.board.shown and drain(playing) == [(1, "board 2")]


def test_a_game_ends_in_order_before_the_next_lobby(playing):
    playing.close_board(TABLE, Ending.PLAYED, NOW)
    playing.post(Result(TABLE), NOW)
    playing.open_board(0, None, NOW)
    assert [what for _, what in drain(playing)] == ["final edit", "result", "board 0"]


def test_short_replies_in_one_topic_go_as_one_message(outbox):
    outbox.post(reply("a"), NOW)
    outbox.post(reply("b", long=True), NOW)
    outbox.post(reply("c", IVAN), NOW)
    outbox.post(reply("d", IVAN), NOW, thread=7)
    assert sorted(what for _, what in drain(outbox)) == ["a + c", "b", "d"]


def test_one_persons_replies_are_capped_and_crowd_out_nobody_elses(outbox):
    outbox.post(reply("his", IVAN), NOW)
    for number in range(20):
        outbox.post(reply(str(number)), NOW)
    assert [queued.body.asker for queued in outbox.messages] == [IVAN] + [OLYA] * 8


def test_a_full_queue_keeps_its_result(outbox):
    outbox.post(Result(TABLE), NOW)
    for number in range(100):
        outbox.post(reply("?", Player(number, "")), NOW)
    assert len(outbox.messages) == 64 and (1, "result") in drain(outbox)


def test_a_reply_expires_long_before_a_result(outbox):
    outbox.post(Result(TABLE), NOW)
    outbox.post(reply("a"), NOW)
    outbox.prune(NOW + 3600)
    assert [name(queued) for queued in outbox.messages] == ["result"]


def test_only_the_newest_page_of_a_message_is_written(outbox):
    for page in "123":
        outbox.post(reply(page), NOW, message=5)
    assert drain(outbox) == [(0, "3")]


def test_a_429_silences_the_whole_chat_and_loses_nothing(outbox):
    outbox.post(reply("a"), NOW)
    write(outbox, Flooded(40))
    outbox.post(Result(TABLE), NOW)
    assert sorted(drain(outbox))[0][0] == 40 and not outbox.messages


def test_a_message_that_keeps_failing_backs_off_and_holds_up_no_other(outbox):
    outbox.post(Result(TABLE), NOW)
    tries = [write(outbox, Failed.UNREACHABLE)[0] for _ in range(12)]
    assert tries[-1] - tries[-2] > 50
    outbox.open_board(0, None, NOW + tries[-1])
    assert [what for _, what in drain(outbox)][:2] == ["board 0", "result"]


def test_a_board_that_is_gone_is_sent_anew_and_a_reposted_one_is_deleted(playing):
    playing.touch_board(NOW)
    write(playing, Failed.MESSAGE_GONE)
    assert (playing.board.shown, playing.board.message) == (False, None)
    write(playing)
    first = playing.board.message
    assert first and playing.repost_board(NOW)
    write(playing, Delivered(200))
    assert [(x.body, x.message) for x in playing.messages] == [(Cleanup(delete=True), first)]


def brisk(outbox, writes):
    """Every round is complete as soon as it is shown."""
    done = []
    for _ in range(writes):
        if outbox.board.shown:
            outbox.turn_board(outbox.board.stage + 1, NOW)
        done.append(write(outbox)[1])
    return done


def test_replies_and_reveals_take_turns_and_so_do_the_askers(playing):
    for words, asker in (("a", OLYA), ("b", OLYA), ("c", IVAN)):
        playing.post(reply(words, asker, long=True), NOW)
    playing.full_at = NOW + 10
    # Two long replies bury the board, so it comes down and the old one is cleared away.
    assert brisk(playing, 7) == ["a", "board 2", "c", "board 3", "cleanup", "b", "board 4"]


def test_a_lobby_shows_who_joined_however_many_replies_wait(outbox):
    outbox.board = Board(id=outbox.last_id + 99, due=None, stage=0, message=50, shown=True)
    for number in range(5):
        outbox.post(reply(str(number), long=True), NOW)
    outbox.touch_board(NOW)
    assert [what for _, what in drain(outbox)][:3] == ["0", "board 0", "1"]


def test_a_flooder_takes_no_turn_from_the_game_and_is_answered_after_it(playing):
    for number in range(9):
        playing.post(reply(str(number), long=True), NOW)
    playing.full_at = NOW + 10
    assert brisk(playing, 5) == [f"board {stage}" for stage in range(2, 7)]
    assert sorted(what for _, what in drain(playing)) == list("01234567")


def test_a_repeated_reply_keeps_its_place_and_is_queued_once(outbox):
    for words in "aba":
        outbox.post(reply(words, long=True), NOW, reply_to=outbox.last_id)
    assert [(name(x), x.reply_to) for x in outbox.messages] == [("a", 2), ("b", 1)]


@pytest.mark.parametrize("failure", Failed)
def test_receipts_go_first_and_outlast_everything(outbox, failure):
    receipt = DeferredReply(OLYA, Subject.RECEIPT, 30, IVAN)
    outbox.post(reply("a", long=True), NOW)
    for _ in range(2):
        outbox.post(receipt, NOW, never_drop=True)
    assert [queued.body for queued in outbox.next_batch(PACE, NOW)] == [receipt] * 2
    for number in range(200):
        outbox.post(reply(str(number), Player(number % 20, "")), NOW)
    settle(outbox, outbox.next_batch(PACE, NOW), failure, PACE, NOW)
    outbox.prune(NOW + 10**8)
    assert [queued.body for queued in outbox.messages] == [receipt] * 2


def test_an_invitation_withdrawn_while_it_is_being_written_is_written_again(playing):
    invitation = Invitation("tag", OLYA, Terms(0), "00", until=NOW + 3600)
    playing.close_board(TABLE, Ending.TIMED_OUT, NOW, invitation)
    in_flight = deepcopy(playing.next_batch(PACE, NOW))
    playing.renew_notice(invitation.lapsed(Lapse.WITHDRAWN), NOW)
    settle(playing, in_flight, Delivered(), PACE, NOW)
    assert playing.messages[0].body.invitation.lapse is Lapse.WITHDRAWN
    assert [what for _, what in drain(playing)] == ["notice"]
