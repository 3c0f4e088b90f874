from benchmarks.chaos.storm import run_storm


async def test_games_survive_kills_at_random_moments():
    figures = await run_storm(kills=4, games=4, seed=1, longest_life=0.4, patience=100, redis_every=2)

    assert figures["kills"] == 4
    assert figures["kills of Redis"] == 2
    assert figures["games finished"] >= 4
    assert figures["games by invitation"] and figures["seats taken over"] and figures["games in the app"]
    assert figures["moves acknowledged"] > 50
