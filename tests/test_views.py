import inspect
from dataclasses import replace
from datetime import datetime

import pytest

from core import refusals as rules
from core.cards import RANKS
from core.career import Career, Record
from core.invitation import Lapse
from core.seats import Mode, Player, Terms
from core.table import Table
from gopnichky_bot.clock import KYIV
from gopnichky_bot.outbox.items import QueuedMessage, Reply, Screen
from gopnichky_bot.outbox.kinds import SHORT_REPLY
from gopnichky_bot.outbox.pace import Pace
from gopnichky_bot.outbox.queue import MERGED_REPLIES
from gopnichky_bot.sandbox.markup import length, parse_html
from gopnichky_bot.services import refusals as service_refusals
from gopnichky_bot.services.queries.records import Balance, Holding, Page, Standing, Statistics
from gopnichky_bot.state.house_rules import HouseRules
from gopnichky_bot.state.timing import Timing
from gopnichky_bot.store.rows.ledger import Line, Reason
from gopnichky_bot.views import outbox_items
from gopnichky_bot.views.commands import guide, privacy, wallets
from gopnichky_bot.views.commands.settings import menu
from gopnichky_bot.views.game import answers, board, lobby, proof, result
from gopnichky_bot.views.refusals import reason
from gopnichky_bot.views.text import words
from gopnichky_bot.views.text.names import seat_names, tidy, tidy_title
from gopnichky_bot.views.text.words import clock_time
from tests.support.worked import GAMES
from tests.support.world import plain

HUGE = 999_999_999_999
LONGEST_NAMES = ["Щ" * 128, "🃏" * 128, "<&>" * 42, "ש" * 128, "@a." * 42]


@pytest.mark.parametrize(
    ("amount", "chips", "taken", "points"),
    [
        (1, "фішка", "фішку", "Згорає 1 очко"),
        (2, "фішки", "фішки", "Згорають 2 очки"),
        (5, "фішок", "фішок", "Згорає 5 очок"),
        (11, "фішок", "фішок", "Згорає 11 очок"),
        (21, "фішка", "фішку", "Згорає 21 очко"),
        (112, "фішок", "фішок", "Згорає 112 очок"),
    ],
)
def test_nouns_agree_with_their_numbers(amount, chips, taken, points):
    assert plain(words.chips(amount)) == f"{amount} {chips}"
    assert plain(words.chips_taken(amount)) == f"{amount} {taken}"
    assert plain(words.burning(amount)) == points


def fits(screen, limit=4096):
    text, _ = parse_html(screen.text, {})  # which refuses bad HTML and too many entities
    data = [button.data for row in screen.keyboard for button in row if button.data]
    return length(text) <= limit and all(len(each.encode()) <= 64 for each in data)


@pytest.mark.parametrize("name", LONGEST_NAMES, ids=range(len(LONGEST_NAMES)))
@pytest.mark.parametrize("mode", Mode)
def test_eight_players_with_the_longest_names_fit_every_message(name, mode):
    players = [Player(8_000_000_000 + n, tidy(name)) for n in range(10)]
    table = Table(999_999_999, Terms(10**9, mode, 14), GAMES[9]["key"])
    for player in players[:7]:
        table = table.seat(player).add_word(player, "'" * 20)
    assert fits(lobby.open_lobby(table, 2e9, 2e9 - 3600))
    assert all(fits(lobby.closed_lobby(table, ending)) for ending in lobby.CLOSED)
    table = table.seat(players[7])
    assert fits(lobby.dealt_lobby(table))
    while not table.over:
        assert fits(
            board.open_board(
                table, 120, mentions=True, calling=range(8), hurried=True, queue=players
            )
        )
        if mode is Mode.STRATEGY:  # thirteen ties: everything at stake, and eight winners
            for seat in range(8):
                table = table.lay(seat, table.game.round_number, table.game.round_number)
        table = table.reveal()
    assert fits(board.final_board(table)) and fits(proof.proof(table))
    assert fits(result.result(table, players[:7]), 1024)
    series = replace(table, terms=replace(table.terms, games=5), earlier=(table.game.scores,) * 4)
    assert fits(result.result(series, players[:7]), 1024)

    def page(items):
        return Page(items, 9998, more=True)

    line = Line(2e9, Reason.GIFT, -HUGE, HUGE, None, "wallet")
    days = [replace(line, at=line.at + day * 86400) for day in range(10)]
    assert fits(wallets.history(players[0], page(days), {"wallet": players[1]}))
    assert fits(
        wallets.top(
            page([Standing(p, HUGE, HUGE, 99999) for p in players]), None, set(), rated=True
        )
    )
    record = Record(*[HUGE] * 4)
    assert fits(wallets.holdings(page([Holding(tidy_title(name), HUGE, HUGE, HUGE, True)] * 10)))
    assert fits(
        wallets.statistics(players[0], Statistics(Career(record, record, HUGE, HUGE), None)), 1024
    )
    assert fits(wallets.gift(players[0], players[1], HUGE, HUGE))
    assert fits(
        wallets.balance(Balance(Standing(players[0], HUGE, HUGE, 99999), 99999, True, 1, [], True))
    )
    longest = QueuedMessage(id=1, due=0, body=Reply(Screen("🃏" * (SHORT_REPLY // 2)), players[0]))
    assert fits(outbox_items.message_screen([longest] * MERGED_REPLIES))


def test_the_fixed_screens_fit_with_the_longest_bot_name():
    name, timing = "b" * 32, Timing(3600, 3600, Pace(20))
    screens = [guide.hello(name), guide.start(name), guide.RULES, privacy.PRIVACY]
    screens += [guide.commands(name, private=False), menu(HouseRules(), timing, private=False)]
    assert all(map(fits, screens))


def every_refusal():
    values = {"seat": 0, "card": 10, "hand": RANKS, "command": "gra", "bonus_helps": False}
    values |= {
        "words": "щ" * 200,
        "note": "щ" * 120,
        "unread": "щ" * 200,
        "until": 1_795_000_000,
        "now": 1_700_000_000,
        "why": Lapse.HOST_PLAYED,
    }
    for module in (rules, service_refusals):
        for _, kind in inspect.getmembers(module, inspect.isclass):
            if issubclass(kind, rules.Refusal) and kind not in (
                rules.Refusal,
                service_refusals.Mistyped,
            ):
                names = list(inspect.signature(kind.__init__).parameters)[1:]
                yield kind(**{n: values.get(n, HUGE) for n in names if n not in ("args", "kwargs")})


def test_every_refusal_has_a_reason_that_fits_a_taps_answer():
    lengths = [length(f"{answers.WELCOME_BACK} {reason(refusal)}") for refusal in every_refusal()]
    assert len(lengths) > 40 and max(lengths) <= 200


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("  Оля\n\tК. ", "Оля К."),
        ("\u0301\u200d\ufe0f", "Гравець"),
        ("a\ud800b", "ab"),
        ("Ж" + "\u0336" * 50, "Ж\u0336\u0336"),
        ("🃏" * 11, "🃏" * 9 + "…"),
        ("t.me/spam", "t.\u2060me/\u2060spam"),
        ("Аня 👩\u200d💻", "Аня 👩\u200d💻"),
        ("О\u200dля", "Оля"),
        ("👨\u200d👩\u200d👧" * 3, "👨\u200d👩\u200d👧" * 2 + "…"),
        ("Ян" + "🇺🇦" * 5, "Ян" + "🇺🇦" * 4 + "…"),
    ],
    ids=range(10),
)
def test_a_name_is_tidied(raw, shown):
    assert tidy(raw) == shown


def test_nobody_can_borrow_a_namesakes_number():
    table = Table(1, Terms(0), "00")
    for number, name in enumerate(["Оля", "Оля", "Оля (2)"]):
        table = table.seat(Player(number, name))
    assert seat_names(table) == ["Оля (1)", "Оля (2)", "Оля (2) (3)"]


def test_names_are_joined_without_a_clash_of_sounds():
    assert words.listed(["Оля", "Тарас"]) == "Оля і Тарас"
    assert words.listed(["Лев", "Оля", "<b>Іван</b>"]) == "Лев, Оля та <b>Іван</b>"


def test_help_lists_every_command_and_a_groups_menu_at_most_eight():
    text = guide.commands("bot", private=False).text
    assert all(f"/{name} — " in text for name in guide.COMMANDS)
    assert len(guide.menu(admin=False)) <= 8


@pytest.mark.parametrize(("hour", "words"), [(10, "о 10:05"), (11, "об 11:05"), (23, "о 23:05")])
def test_only_eleven_oclock_takes_the_longer_preposition(hour, words):
    assert clock_time(datetime(2026, 3, 2, hour, 5, tzinfo=KYIV).timestamp()) == words
