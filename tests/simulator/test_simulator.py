from collections import Counter

from tests.simulator.run import simulate

WANTED = {
    *("blind", "strategy", "with a computer", "tournaments", "commands", "leavings and returns"),
    *("repeated updates", "Telegram errors", "figures checked", "week's rows checked", "crownings"),
    *("admins' tries at a staked game", "copies in mid-game", "crashes", "cards laid on the page"),
    *("invitations dealt at once", "hosts called"),
}


async def test_a_quick_simulation_agrees_with_the_model(database_server):
    count = Counter()
    # Any change to the bot changes what a seed meets, so the next is tried if something is missing.
    for seed in range(2 if database_server else 1, 10, 3):
        count += await simulate(seed, games=20, server=database_server)
        missing = WANTED - {"crashes" if what.startswith("crashes") else what for what in count}
        if not missing:
            break
    assert not missing
