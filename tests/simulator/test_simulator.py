from tests.simulator.run import simulate


async def test_a_quick_simulation_agrees_with_the_model(database_server):
    count = await simulate(seed=2 if database_server else 1, games=20, server=database_server)
    assert count["blind"] and count["strategy"] and count["with a computer"]
    assert count["repeated updates"] and count["Telegram errors"]
    assert count["tournaments"] and count["commands"] and count["figures checked"]
    assert count["week's rows checked"] and count["crownings"] and count["leavings and returns"]
    assert any(times for what, times in count.items() if what.startswith("crashes"))
