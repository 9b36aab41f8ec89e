import pytest

from core.duel import DAY, Duel
from core.ending import Ending
from core.refusals import TooSoonToClaim
from core.seats import Mode, Terms
from tests.support.tables import PEOPLE, dealt, key_of

NEW = Duel(dealt(PEOPLE[:2], key_of(1), Terms(5, Mode.STRATEGY, places=2, unhurried=True)), 0)
ON = NEW.lay(0, 1, 2, 10).lay(1, 1, 3, 100)


def test_until_both_have_laid_it_can_only_be_called_off():
    waiting = NEW.lay(0, 1, 2, DAY)
    assert waiting.ends_at == 2 * DAY and not waiting.may_claim(0, 9 * DAY)
    for ended in waiting.run_out(), waiting.resign(1):
        assert ended.table.ending is Ending.CALLED_OFF and not ended.table.is_counted


def test_the_win_may_be_taken_48_hours_after_the_first_card_even_if_that_was_changed():
    waiting = ON.lay(1, 2, 7, DAY).lay(1, 2, 8, 2 * DAY)
    for seat, now in (1, 3 * DAY - 1), (0, 3 * DAY):
        with pytest.raises(TooSoonToClaim):
            waiting.claim(seat, now)
    table = waiting.claim(1, 3 * DAY).table
    assert (table.winners, table.payouts, table.laid) == ((1,), (0, 10), (None, None))


def test_after_seven_days_whoever_has_laid_wins_and_with_no_card_it_is_called_off():
    assert ON.ends_at == 100 + 7 * DAY and ON.run_out().table.ending is Ending.CALLED_OFF
    waiting = ON.lay(0, 2, 7, DAY)
    assert waiting.ends_at == 8 * DAY and waiting.run_out().table.winners == (0,)


def played(pick):
    duel = NEW
    while not duel.has_ended:
        game = duel.table.dealt
        assert not game.decided and len(game.hand(0)) > 1
        for seat in range(2):
            duel = duel.lay(seat, game.round_number, pick(game, seat), 0)
    return duel.table


def test_it_ends_when_nobody_can_catch_the_leader():
    table = played(lambda game, seat: game.hand(seat)[0 if seat else min(1, len(game.hand(0)) - 1)])
    assert table.ending is Ending.DECIDED and table.winners == (0,) and not table.over


def test_the_last_cards_lay_themselves():
    table = played(lambda game, seat: game.hand(seat)[0])
    assert table.over and table.ending is Ending.PLAYED and table.payouts == (5, 5)
