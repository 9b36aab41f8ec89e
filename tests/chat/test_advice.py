"""Advice works: it is followed from the state in which it was given, and then so is the next."""

import re

import pytest

from gopnichky_bot.admin import people
from gopnichky_bot.handlers import middleware
from gopnichky_bot.services import refusals
from gopnichky_bot.views.refusals import MISTAKES, REASONS
from gopnichky_bot.views.text.words import EXAMPLE
from tests.support.marks import on_sqlite
from tests.support.tables import key_in_seat_order
from tests.support.worked import olya_wins
from tests.support.world import plain

ADVICE = re.compile(rf"{EXAMPLE.pattern}|/gra стратегія|/[a-z]+|«(?!Стратег)[А-Я][^»]*»")
DEALT = "Оля /gra 0; Іван Приєднатися; Оля Почати; 4"
INVITED = "Оля /gra; 125"
DUELLING = "Оля /gra без поспіху; Іван Прийняти; 4"
WON = "Оля /gra {}; Іван Приєднатися; Оля Почати; 4; play; 40"
# A step is a wait, a command (after > as a reply), a tap, or after = a button's data.
SCENES = {
    "NotSeated": "Оля /gra; Тарас /slovo кіт",
    "OnlyWatching": f"{DEALT}; Тарас Покласти карту",
    "AlreadyPlaying": f"{DEALT}; Оля Граю наступну",
    "TableIsFull": "Оля /gra дуель; Іван Приєднатися; Тарас Приєднатися",
    "ShutsOutTheQueue": f"{DEALT}; Тарас Граю наступну; play; Оля /gra дуель > Іван",
    "NotAlone": "Оля /gra; Іван Приєднатися; Оля Зіграти з ботом",
    "OwnInvitation": f"{INVITED}; Оля Прийняти",
    "NotYourInvitation": f"{INVITED}; Іван Забрати запрошення",
    "InvitationIsOver": f"{INVITED}; Оля Забрати запрошення; Іван Прийняти",
    "NotInvited": "Оля /gra дуель > Іван; 125; Тарас Прийняти",
    "HostTooPoor": "Оля /gra 1000; 125; poor Оля; poor Оля; Іван Прийняти",
    "ChallengeToSelf": "Іван /balans; Тарас /balans; Оля /gra дуель @ivan; Іван Іван",
    "ComputerHoldsNoChips": "Оля /gra бот 50",
    "BadWord": "Оля /gra; Оля /slovo два слова",
    "NoTable": "Оля /slovo кіт",
    "TableIsGone": "Оля /gra; Оля Скасувати; Іван Приєднатися",
    "WrongTopic": "Оля /help; topic; Оля Грати",
    "NobodyToBan": "Адмін /vyhnaty",
    "NobodyHasPlayed": "small; Адмін /vyhnaty > Іван",
    "BanIsOver": "Адмін /vyhnaty > Іван; Адмін /povernuty > Іван; Адмін Назавжди",
    "BanHasChanged": "Адмін /vyhnaty назавжди > Іван; Адмін =ban:{ivan}@1:off",
    "PuzzleIsGone": "private; Оля =puzzle:x9:again",
    "OnlyYourOwnChips": "Оля /balans @ivan",
    "ConfirmationExpired": "Адмін /nalashtuvannya; Адмін Почати з нуля; 400; "
    "Адмін Так, почати з нуля",
    "GroupsOnly": "private; Оля /top",
    "NoStakesInPrivate": "private; Оля =play:50",
    "OfferIsGone": f"{WON.format(300)}; Оля /perekaz 10; Оля Іван; Оля Іван",
    "NotYourOffer": f"{WON.format(300)}; Оля /perekaz 10; Іван Іван",
    "EmptyGift": f"{WON.format(300)}; Оля /perekaz 0 > Іван",
    "NoReceiver": "rich Оля; Оля /perekaz 100",
    "BonusTaken": f"{WON.format(1000)}; Іван /bonus; Іван /bonus",
    "NoGamesYet": "Оля /perevirka",
    "BadGameNumber": "Оля /perevirka остання",
    "NotYourHistory": "Оля /help; Оля =history:1:0",
    "StakeTooHigh": "Адмін /nalashtuvannya; Адмін Ставки; 8; Адмін =set:highest_stake:100; "
    "Оля /gra 900",
    "TooFewChips, at another's table": f"{WON.format(300)}; Оля /gra 800; Іван Приєднатися",
    "TooFewChips, even with the bonus": f"{WON.format(1000)}; Оля /gra 500; Іван Приєднатися",
    "TooFewChips, until the bonus": f"{WON.format(1000)}; Оля /gra 100; Іван Приєднатися",
    "TooFewChips, at their own": f"{WON.format(1000)}; Іван /gra",
    "TooFewChips, for a rematch": f"{WON.format(900)}; Іван Реванш",
    "InvitationsAreOff": "Адмін /nalashtuvannya; Адмін Чат; 8; Адмін Запрошення; "
    "Оля /gra без поспіху",
    "NotYourDuel": f"{DUELLING}; Тарас Зробити хід",
    "AlreadyDuelling": f"{DUELLING}; Оля /gra без поспіху > Іван",
    "DuelIsOver": "Оля /help; Оля =move:1:00000000",
    "LinkIsOver": f"private; Оля /start friend_{'0' * 32}",
    "OnlyStrategyIsUnhurried": "Оля /gra без поспіху наосліп",
    "TooLong": f"Оля /gra {'а' * 201}",
    "NotUnderstood": "Оля /gra бот абищо",
    "NotUnderstood, in private": "private; Оля /turnir бот абищо",
    "NotUnderstood, by an admin": "Адмін /vyhnaty надовго > Іван",
    "NotUnderstood, after /bonus": f"{WON.format(1000)}; Іван /bonus 500",
    "NotUnderstood, after /skasuvaty": "Оля /gra; Оля /skasuvaty переказ",
    "NoAmount": f"{WON.format(300)}; Оля /perekaz",
    "NegativeAmount": "Оля /gra -5",
    "FractionalAmount": "Оля /turnir 2,5",
    "HugeAmount": "Оля /gra 9999999999",
    "BadComputerCount": "Оля /gra 9 ботів",
    "Contradictory": "Оля /gra 5 7",
    "a wallet is empty": f"{WON.format(1000)}; Іван /balans",
    "a list is empty": "Оля /top",
    "a week is empty": "Оля /top тиждень",
    "a rating is empty": "Оля /top рейтинг",
    "a record is empty": "Оля /stat",
    "a wallet has an invitation": f"{INVITED}; Оля /balans",
    "a lobby is in the way": "Оля /gra; Іван /gra",
    "a challenge is in the way": "Оля /gra дуель > Іван; Іван /gra",
    "a game is in the way": f"{DEALT}; Тарас =play",
    "a lobby is in an invitation's way": f"{INVITED}; Іван /gra 70; Тарас Прийняти",
}
ON_THE_PAGE = {refusals.RematchInChat}
IN_THE_DUELS_TESTS = {
    *(refusals.TooManyDuels, refusals.TooManyLinks, refusals.DuelHasBegun),
}


class Scene:
    def __init__(self, world, refused):
        self.world, self.refused = world, refused
        self.group = world.group(chat_id=-1001000000000 - len(world.telegram.chats))
        self.people = {it.name: it for it in (*self.group.people, self.group.admin)}
        self.topic = None

    async def step(self, step):
        world, group, (first, _, rest) = self.world, self.group, step.partition(" ")
        if first in self.people:
            self.person = self.people[first]
            return await self.act(*rest.split(" > "))
        if first in ("rich", "poor"):
            await (person := self.people[rest]).says("/balans")
            by = 500 if first == "rich" else -500
            await people.adjust(world.app.groups, group.chat.id, person.id, by, "тест")
        elif first == "private":
            self.people["Оля"] = self.people["Оля"].in_private()
            await self.people["Оля"].says("/help")
        elif first == "small":
            group.chat.kind = "group"
        elif first == "topic":
            self.topic = group.chat.open_topic("Карти")
            await group.admin.says("/nalashtuvannya", topic=self.topic)
            for label in ("Чат", "Лише ця тема"):
                await group.admin.taps(label)
                await world.wait(8)
        else:
            await (group.play() if first == "play" else world.wait(int(first)))
        return None

    async def act(self, words, to=None):
        self.refused.clear()
        if words.startswith("/"):
            reply_to = to and self.people[to].member.say("гей")
            return await self.person.says(words, reply_to=reply_to)
        if words.startswith("="):
            return await self.person.sends(words[1:].format(ivan=self.people["Іван"].id))
        return await self.person.taps(words)

    async def follow(self, answer, advice):
        """On the conditions that the answer sets."""
        await self.world.wait(4)
        if re.search("звільниться|Наприкінці|Щойно", answer) and "Або тисни" not in answer:
            await self.world.wait(8)
            await (self.group.play() if self.group.board else self.world.wait(125))
            if "Щойно" in answer:
                await self.people["Іван"].says("/gra")
        if "дам на неї посилання" in answer:
            await self.act(advice)
            topic = re.search(r"t\.me/c/\d+/(\d+)", str(self.group.chat.from_bot[-1].entities))[1]
            self.refused.clear()
            return await self.person.says(advice, topic=int(topic))
        if advice.startswith("«"):
            return await self.act(advice.strip("«»"))
        return await self.act(advice, "Іван" if "у відповідь" in answer else None)


@pytest.fixture
def refused(monkeypatch):
    """The kinds of refusal that have been given."""
    kinds, refuse = [], middleware.refuse

    def noted(context, refusal):
        kinds.append(type(refusal).__name__)
        return refuse(context, refusal)

    monkeypatch.setattr(middleware, "refuse", noted)
    return kinds


def pieces(answer):
    return ADVICE.findall(re.sub("Не розумію «[^»]*»|🎯.*", "", answer.split("🃏")[0]))


def test_every_reason_that_gives_advice_has_a_scene():
    advising = {kind for kind, words in REASONS.items() if pieces(words)} | {*MISTAKES}
    assert {kind.__name__ for kind in advising - ON_THE_PAGE - IN_THE_DUELS_TESTS} <= {*SCENES}


@on_sqlite
@pytest.mark.parametrize("name", SCENES)
async def test_advice_never_leads_back_to_where_it_was_given(world, refused, name):
    for which in range(2):
        scene = Scene(world, refused)
        world.keys = [key_in_seat_order(2)]
        for step in SCENES[name].split("; "):
            answer = await scene.step(step)
        said = REASONS.get(getattr(refusals, name, None))  # as a deferred reply words it
        assert refused == [name.split(",")[0]] or name.startswith("a ") or answer == said, answer
        met, promise = [*refused, answer], "вистачить" in answer
        if which >= len(pieces(answer)):
            assert which, answer
            return
        advice = pieces(answer)[which]
        while advice:
            answer = plain(await scene.follow(answer, advice))
            assert not {*refused, answer} & {*met}, f"{advice} leads back to: {answer}"
            met += [*refused, answer]
            in_the_way = refused or "Стіл уже" in answer
            advice = in_the_way and next(iter(pieces(answer)), None)
        if promise:
            await scene.step(step)
            assert not refused


@on_sqlite
async def test_nobody_is_sent_to_a_table_that_they_cannot_afford(world, group, olya, ivan):
    await olya_wins(group, 300)
    await olya.says("/gra 800")
    assert "коли він звільниться" in await ivan.says("/gra 50")
    assert "завелика" in await ivan.sends("play:0")
    await world.wait(120)
    assert "ставка 50" in await ivan.says("/gra 50")


@on_sqlite
async def test_what_ends_a_table_says_how_to_open_the_next(world, group, olya, ivan, taras):
    await group.deal(2)
    await taras.taps("Граю наступну")
    await group.play()
    assert pieces(group.result.text.split("Наступні за стіл")[1])[:2] == ["«Реванш»", "/gra"]
    assert "Ти за столом" in await taras.taps("Реванш")
    await world.wait(4)
    lobby = group.lobby
    await taras.taps("Скасувати")
    await world.wait(8)
    assert "1. Іван" in await ivan.says(pieces(lobby.text.removeprefix("🃏"))[-1])
