from collections import Counter

from core.seats import Terms
from core.story import Plot, story_of
from tests.support.tables import PEOPLE, dealt, key_of


def test_a_story_is_true_of_its_game():
    told = Counter()
    for seed in range(600):
        game = dealt(PEOPLE[: 2 + seed % 3], key_of(seed), Terms(0)).play_out().game
        story = story_of(game)
        scores = [position.scores for position in (*game.positions[1:], game)]
        leads = [it[story.seat] - max(it[: story.seat] + it[story.seat + 1 :]) for it in scores]
        told[story.plot] += 1
        assert story.seat in game.leaders and (story.plot is Plot.SHARED) == (leads[-1] == 0)
        match story.plot:
            case Plot.LAST_ROUND:
                assert leads[-2] <= 0
            case Plot.BIG_TIE:
                number = story.round_number
                assert game.rounds[number - 2].taker is None
                assert (
                    scores[number - 1][story.seat] - scores[number - 2][story.seat] == story.points
                )
            case Plot.ROUT:
                assert leads[-1] == story.points >= 35
            case Plot.COMEBACK | Plot.LEAD:
                before, after = [0, *leads][story.round_number - 1], leads[story.round_number - 1 :]
                assert before <= 0 < min(after)
                assert story.plot is Plot.LEAD or min(leads) == -story.points <= -15
    assert told.keys() == set(Plot) and max(told.values()) < 300
