import pytest

from core import refusals
from core.seats import Mode, Player, Terms
from core.table import Table
from tests.support.tables import PEOPLE, dealt, key_of
from tests.support.worked import GAMES

OLYA, IVAN, TARAS = Player(1, "Оля"), Player(2, "Іван"), Player(3, "Тарас")
FIRST_ROUND_IS_A_TIE = GAMES[3]["key"]


def lobby(*players, mode=Mode.BLIND, stake=0, key=GAMES[0]["key"]):
    table = Table(1, Terms(stake, mode), key)
    for player in players:
        table = table.seat(player)
    return table


def test_the_eighth_player_deals_the_table_and_the_ninth_is_refused():
    table = lobby(*(Player(n, "") for n in range(8)))
    assert table.game.round_number == 1
    with pytest.raises(refusals.TableIsFull):
        table.seat(Player(9, ""))


def test_the_next_person_hosts_when_the_host_leaves():
    assert lobby(OLYA, None, IVAN).leave(OLYA).host == IVAN


def test_an_entry_number_is_never_reused():
    table = lobby(OLYA, IVAN).leave(IVAN).seat(IVAN)
    assert [seat.entry for seat in table.seats] == [1, 3]


@pytest.mark.parametrize(
    ("move", "refusal"),
    [
        (lambda: lobby(OLYA, OLYA), refusals.AlreadySeated),
        (lambda: lobby(OLYA).start(), refusals.TooFewPlayers),
        (lambda: lobby(OLYA).leave(IVAN), refusals.NotSeated),
        (lambda: lobby(OLYA, None, stake=1), refusals.ComputerHoldsNoChips),
        (lambda: lobby(OLYA, IVAN).change_terms(OLYA, Mode.BLIND, 14), refusals.TermsAreFixed),
        (lambda: lobby(OLYA, IVAN).change_terms(IVAN, Mode.BLIND, 14), refusals.NotTheHost),
        (lambda: lobby(OLYA, IVAN).lay(0, 1), refusals.RoundIsOver),
        (lambda: lobby(OLYA, IVAN).start().leave(IVAN), refusals.AlreadyDealt),
        (lambda: lobby(OLYA, IVAN).start().seat(TARAS), refusals.AlreadyDealt),
        (lambda: lobby(OLYA, IVAN).start().add_word(IVAN, "кіт"), refusals.AlreadyDealt),
        (lambda: lobby(OLYA, IVAN).start().lay(0, 2), refusals.RoundIsOver),
        (lambda: lobby(OLYA, IVAN).start().lay(0, 1).lay(0, 1), refusals.AlreadyLaid),
        (lambda: lobby(OLYA, IVAN).start().lay(0, 1, 13), refusals.WrongMode),
        (lambda: lobby(OLYA, IVAN, mode=Mode.STRATEGY).start().lay(0, 1), refusals.WrongMode),
    ],
)
def test_an_illegal_move_is_refused_by_name(move, refusal):
    with pytest.raises(refusal):
        move()


def test_only_the_tied_players_contend_after_a_tie():
    table = lobby(OLYA, IVAN, TARAS, key=FIRST_ROUND_IS_A_TIE).start().reveal()
    assert table.awaited == (0, 1)
    assert table.game.at_stake == (5, 11)
    with pytest.raises(refusals.NotAContender):
        table.lay(2, 2)


def test_two_missed_turns_in_a_row_make_a_player_absent():
    table = lobby(OLYA, IVAN).start().lay(0, 1).reveal()
    assert table.awaited == (0, 1)
    table = table.lay(0, 2).reveal()
    assert table.awaited == (0,)
    assert table.come_back(1).awaited == (0, 1)


def test_a_pick_can_be_changed_but_a_card_is_spent_once():
    table = lobby(OLYA, IVAN, mode=Mode.STRATEGY).start()
    table = table.lay(0, 1, 5).lay(0, 1, 13).lay(1, 1, 2).reveal()
    assert table.game.rounds[0].cards == (13, 2)
    with pytest.raises(refusals.CardSpent):
        table.lay(0, 2, 13)


def test_an_absent_strategist_lays_the_first_card_of_their_pile_that_they_still_hold():
    table = lobby(OLYA, IVAN, mode=Mode.STRATEGY).start()  # Оля's pile begins 12, 6, 7
    table = table.lay(0, 1, 6).reveal().reveal().reveal()
    assert [played.cards[0] for played in table.game.rounds] == [6, 12, 7]


def test_the_last_card_is_laid_without_asking():
    table = lobby(OLYA, IVAN, mode=Mode.STRATEGY).start()
    for number in range(1, 13):
        assert table.awaited == (0, 1)
        table = table.lay(0, number, number).lay(1, number, number + 1).reveal()
    assert table.awaited == ()
    assert table.reveal().game.rounds[-1].cards == (13, 1)


def test_the_key_and_the_picks_stay_out_of_a_tables_repr():
    table = lobby(OLYA, IVAN).start()
    assert table.key not in repr(table) + repr(table.deal)
    assert repr(table.lay(0, 1)) == repr(table)


def test_a_game_joined_late_is_honoured_only_if_its_player_was_not_ahead():
    for seat, honoured in ((0, False), (1, True)):
        table = dealt(PEOPLE[:2], key_of(2), Terms(0))
        while table.stage < 13:
            table = table.reveal()
        assert table.game.scores[0] > table.game.scores[1] and not table.reveal().honoured
        assert table.lay(seat, 13).reveal().honoured == honoured
