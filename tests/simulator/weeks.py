"""What each week's table should say, worked out with none of the product's code."""

import re
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

MEDALS = {"🥇": "1.", "🥈": "2.", "🥉": "3."}
SLOWEST_WRITE = 10


def day_of(moment):
    return datetime.fromtimestamp(moment, ZoneInfo("Europe/Kyiv")).date()


def monday_of(moment):
    day = day_of(moment)
    return day - timedelta(days=day.isoweekday() - 1)


class Weeks:
    def __init__(self, count):
        self.count = count
        self.points = defaultdict(dict)
        """By group and Monday, then by player."""
        self.games = Counter()
        self.gone, self.perhaps_gone, self.ever_left = set(), set(), set()
        """Whose leaving the bot has been told of, whose it may believe in, and everyone's."""

    def played(self, group, seated, scores, at):
        scores = {player: score for player, score in zip(seated, scores, strict=True) if player}
        for player, own in scores.items() if len(scores) > 1 else ():
            self.games[group, player, day_of(at)] += 1
            if self.games[group, player, day_of(at)] <= 10:
                table = self.points[group, monday_of(at)]
                table[player] = table.get(player, 0) + sum(own > it for it in scores.values())
                self.count[f"weekly scores on {day_of(at):%a %d %b}"] += 1

    def left(self, member):
        self.perhaps_gone.add((member.chat, member.id))
        self.ever_left.add((member.chat, member.id))

    def erased(self, player, stand_ins):
        for (group, _), table in self.points.items():
            if player in table:
                table[stand_ins[group]] = table.pop(player)
        self.games = Counter({day: n for day, n in self.games.items() if day[1] != player})
        self.gone = {who for who in self.gone if who[1] != player}

    def heard(self, group, member, event):
        """The bot has handled something of this member's, perhaps late or out of order."""
        self.gone.discard((group, member.id))
        if "left_chat_member" in event:
            self.left(member)
            if any(who[:2] == (group, member.id) for who in self.games):
                self.gone.add((group, member.id))
        elif "data" not in event and not member.gone:
            self.perhaps_gone.discard((member.chat, member.id))

    def check_table(self, group, chat, text, now):
        day = int(re.search(r"📅 Тиждень (\d+)", text)[1])
        mondays = {monday.day: monday for monday in map(monday_of, (now - SLOWEST_WRITE, now))}
        assert day in mondays, f"the wrong week in {text!r}"
        table, ids = self.points[group, mondays[day]], {m.name: m.id for m in chat.members.values()}
        rows = re.findall(r"(?m)^([🥇🥈🥉]|\d+\.) (\S+) — (\d+) бал", text)
        listed = {ids[name]: int(points) for _, name, points in rows}
        certain = {who: n for who, n in table.items() if (chat, who) not in self.perhaps_gone}
        certain = {who: n for who, n in certain.items() if who > 0}
        assert certain.items() <= listed.items() <= table.items(), f"{table} is not {text!r}"
        assert not any((group, who) in self.gone for who in listed), f"a leaver in {text!r}"
        for sign, _, points in rows:
            place = 1 + sum(other > int(points) for other in listed.values())
            assert MEDALS.get(sign, sign) == f"{place}.", f"a wrong place in {text!r}"
        self.count["week's rows checked"] += len(rows)
        self.count["leavers left out"] += len(table) - len(listed)

    def check_crowning(self, group, chat, names, points, now):
        table = self.points[group, monday_of(now) - timedelta(weeks=1)]
        best = {m.name for m in chat.members.values() if table.get(m.id) == points}
        best |= {"Хтось" for who in table if who < 0 and table[who] == points}
        assert best and ("грав" in names or set(re.split(" і | та ", names)) <= best), table
        passed_over = [who for who in table if who > 0 and table[who] > points]
        assert all((chat, who) in self.ever_left for who in passed_over), table
        self.count["crownings"] += 1
