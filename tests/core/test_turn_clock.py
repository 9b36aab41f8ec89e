"""One round under the clock, with people coming, going and trying to stall it."""

import random
from dataclasses import replace

import pytest

from core.seats import Mode, Terms
from core.turn_clock import MOST_PAGE_STARTS, PATIENCE, Expiry, TurnClock, awaited_entries
from tests.support.tables import PEOPLE, dealt, key_of

SECONDS, BEAT, SEEDS = 40, 2.5, 400
ON_THE_PAGE = ("opens the page", "leaves the page", "taps the board", "switches autoplay")


class Round:
    """Applies the clock as the services do, and keeps its own note of who can see what."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.table = dealt(PEOPLE[: rng.randint(2, 8)], key_of(seed), Terms(0, Mode.STRATEGY))
        self.now, self.last_outage, self.expiry = 1000.0, 0, None
        self.was_seen, self.board_shown, self.looked = False, False, {}
        """When each entry could first see this round."""
        self.clock, share = TurnClock(), rng.choice([0, 0.5, 1, 1])
        for seat in self.table.seats:
            if rng.random() < share:
                self.clock = self.clock.heard_on_page(self.now, seat.entry)
                self.looked[seat.entry] = self.now
        self.clock = self.clock.new_stage(self.now)
        self.change(self.table)

    def change(self, table):
        if not table.awaited and self.clock.may_reveal(table):
            self.expiry = "revealed"
        before, self.table = self.table, table
        self.clock = self.clock.table_changed(self.now, SECONDS, before, table)
        if self.was_seen and not self.clock.seen:
            assert self.clock.deadline == self.now + PATIENCE
        self.was_seen = self.clock.seen

    def happen(self, what, seat=None):
        seat = self.rng.randrange(len(self.table.seats)) if seat is None else seat
        clock, table, now = self.clock, self.table, self.now
        entry = table.seats[seat].entry
        match what:
            case "opens the page":
                self.clock = clock.heard_on_page(now, entry)
                self.looked.setdefault(entry, now)
            case "leaves the page" if entry in clock.pages:
                self.clock = clock.left_page(now, SECONDS, table, entry)
            case "taps the board":
                self.clock = clock.turned_to_chat(entry)
            case "switches autoplay":
                table = table.come_back(seat) if table.seats[seat].away else table.step_away(seat)
            case "lays":
                table = table.lay(seat, 1, 5)
            case "board is shown" if not self.board_shown:
                self.clock, self.board_shown = clock.shown_in_chat(now, SECONDS), True
                self.looked = {seat.entry: now for seat in table.seats} | self.looked
            case "board is hidden":
                self.clock, self.board_shown = clock.hidden(now, table), False
            case "outage":
                self.last_outage = now
        self.change(table)

    def wait(self, seconds):
        end = self.now + seconds
        while not self.expiry and self.clock.deadline <= end:
            self.now = max(self.now, self.clock.deadline)
            for entry in self.clock.pages:
                if self.rng.random() < 0.8:  # the rest have died without a word
                    self.clock = self.clock.heard_on_page(self.now, entry)
            self.clock, expiry = self.clock.ran_out(
                self.now, SECONDS, self.table, self.last_outage, 0
            )
            if expiry in (Expiry.TIME_IS_UP, Expiry.ABANDONED):
                self.expiry = expiry
            elif expiry is Expiry.PAGES_GONE:
                self.change(self.table)
        if not self.expiry:
            self.now = end

    def play(self, happenings, *, longest_pause=SECONDS, steps=400):
        for _ in range(steps):
            self.wait(self.rng.uniform(0, longest_pause))
            if self.expiry:
                break
            self.happen(self.rng.choice(happenings))
        return self


def test_a_round_that_nobody_can_see_costs_nobody_a_turn():
    everything = (*ON_THE_PAGE, "lays", "board is shown", "board is hidden", "outage")
    missed = 0
    for seed in range(SEEDS):
        played = Round(seed).play(everything, longest_pause=random.Random(seed).choice([10, 90]))
        clock, missing = played.clock, awaited_entries(played.table)
        if played.expiry is Expiry.TIME_IS_UP and missing:
            missed += 1
            assert played.now >= played.last_outage + SECONDS, seed
            for entry in missing:
                assert entry in played.looked, seed
                # Only someone who has left the page twice in one round is not waited for again.
                assert played.board_shown or entry in clock.pages or entry in clock.excused, seed
    assert missed > SEEDS / 4


def test_a_round_that_is_never_seen_is_given_up_after_ten_minutes():
    clock, table = TurnClock().new_stage(1000), dealt(PEOPLE[:2], key_of(1), Terms(0))
    assert clock.deadline == 1600
    assert clock.ran_out(1600, SECONDS, table, 0, 0) == (clock, Expiry.ABANDONED)
    assert clock.shown_in_chat(1010, SECONDS).hidden(1020, table).deadline == 1620


def test_once_the_board_shows_a_round_it_lasts_two_turns_more_than_it_has_people():
    longest = 0
    for seed in range(SEEDS):
        played = Round(seed).play(ON_THE_PAGE, longest_pause=5, steps=seed % 5)
        played.happen("board is shown")
        shown_at = played.now
        assert played.play(ON_THE_PAGE, longest_pause=8).expiry, seed
        assert played.now - shown_at <= BEAT + (len(played.table.seats) + 2) * SECONDS, seed
        longest = max(longest, played.now - shown_at)
    assert longest > 4 * SECONDS


def test_everyone_leaving_the_page_at_the_last_moment_again_and_again_reaches_that_bound():
    for seed in range(20):
        played = Round(seed)
        played.happen("board is shown")
        people = len(played.table.seats)
        for seat in [*range(people)] * 3:
            played.wait(played.clock.deadline - played.now - 1)
            played.happen("opens the page", seat)
            played.happen("leaves the page", seat)
        assert (
            people * (SECONDS - 1)
            <= played.clock.deadline - 1000 - SECONDS
            <= (people + 1) * SECONDS
        )


def test_a_round_ends_even_if_its_board_is_never_shown():
    bound = PATIENCE + MOST_PAGE_STARTS * (BEAT + SECONDS + PATIENCE)
    for seed in range(SEEDS):
        played = Round(seed).play(ON_THE_PAGE, steps=2000)
        assert played.expiry and played.now - 1000 <= bound, seed


@pytest.mark.parametrize("way_out", ["taps the board", "leaves the page"])
def test_going_to_and_fro_cannot_hold_a_round_whose_board_cannot_be_shown(way_out):
    played = Round(0)
    for seat in range(1, len(played.table.seats)):
        played.happen("lays", seat)
    for what in ("opens the page", way_out) * 100:
        played.wait(SECONDS / 2)
        if not played.expiry:
            played.happen(what, 0)
    assert played.expiry and played.now - 1000 <= MOST_PAGE_STARTS * SECONDS + PATIENCE


def test_hurrying_for_the_queue_shortens_a_turn_and_never_lengthens_it():
    clock = TurnClock().shown_in_chat(1000, SECONDS)
    assert clock.hurried(1005, 10).deadline == 1015
    assert clock.hurried(1035, 10).deadline == clock.deadline == 1040


def test_a_clock_that_is_set_back_keeps_every_wait():
    clock = TurnClock().heard_on_page(990, 1).shown_in_chat(1000, SECONDS)
    assert clock.set_back(300) == replace(clock, deadline=740, pages={1: 690})
