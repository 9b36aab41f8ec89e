import pytest

from tests.simulator.run import simulate

WANTED = {
    *("blind", "strategy", "with a computer", "tournaments", "commands", "leavings and returns"),
    *("repeated updates", "Telegram errors", "figures checked", "week's rows checked", "crownings"),
    *("admins' tries at a staked game", "copies in mid-game", "crashes", "cards laid on the page"),
    "invitations",
}


RARER = {
    *("invitations dealt at once", "stakes cut to a quarter", "bots that made way"),
    *("crossed invitations", "guests who came second", "hosts who had spent their chips"),
    *("duels decided", "duels conceded", "duels forfeited", "duels called off"),
    *("duels between friends", "duels that met a reset", "duels' cards laid on the page"),
    *("second ties that burned", "second ties by the old rule"),
}


async def unmet(wanted, seeds, games, server):
    """Any change to the bot changes what a seed meets, so the next is tried if one is missing."""
    for seed in seeds:
        count = await simulate(seed, games, server)
        wanted = wanted - {"crashes" if what.startswith("crashes") else what for what in +count}
        if not wanted:
            break
    return wanted


async def test_a_quick_simulation_agrees_with_the_model(database_server):
    assert not await unmet(WANTED, range(2 if database_server else 1, 10, 3), 20, database_server)


@pytest.mark.slow
async def test_a_longer_one_meets_the_rarer_turns_of_invitations_duels_and_ties():
    assert not await unmet(RARER, [123, *range(109, 121)], 40, None)
