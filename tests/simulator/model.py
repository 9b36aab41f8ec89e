"""What the ledger should say, worked out with none of the product's code."""

import hmac
import json
import re
from collections import Counter, defaultdict

from tests.simulator.duel_model import DuelModel
from tests.simulator.weeks import Weeks, day_of

RANKS = ["Т", *map(str, range(2, 11)), "В", "Д", "К"]


def shuffled(key, name, words):
    blocks = (f"{name}|{block}|{words}".encode() for block in range(9))
    stream = (byte for block in blocks for byte in hmac.digest(key.encode(), block, "sha256"))
    pile = list(range(1, 14))
    for size in range(13, 1, -1):
        at = next(byte for byte in stream if byte < 256 - 256 % size) % size
        pile[size - 1], pile[at] = pile[at], pile[size - 1]
    return pile


def people(table):
    return [seat["player"] and seat["player"]["id"] for seat in table["seats"]]


def words_of(table):
    return ",".join(seat["word"] for seat in table["seats"])


def honoured(table, leaders):
    """`leaders` are the seats with the most points before each round."""
    rounds, blind = table["game"]["rounds"], table["terms"]["mode"] == "blind"
    played = False
    for seat in (seat for seat, player in enumerate(people(table)) if player):
        laid = [number for number, it in enumerate(rounds, 1) if it["cards"][seat]]
        chosen = laid if blind else laid[:12]  # a last card lays itself
        own = [number for number in chosen if [number, seat] not in table["laid_for"]]
        played |= any(leaders[n - 1] != [seat] or len(chosen) - len(own) <= 5 for n in own)
    return table["invited"] or (table["ending"] == "played" and played)


class Model:
    def __init__(self):
        self.chips = defaultdict(lambda: 1000)
        """By group and player, staked chips included."""
        self.joined = defaultdict(set)
        self.cards = {}
        """By key, round and player: the last card that the bot acknowledged."""
        self.bonuses = set()
        self.ended, self.paid = {}, set()
        self.series = defaultdict(list)
        """By group: the seats and scores of each game played for the open pot."""
        self.seated = {}
        self.old_rule = set()
        """The keys of games in «Стратегія» that go on as if an earlier release had dealt them."""
        self.count = Counter()
        self.weeks = Weeks(self.count)
        self.duels = DuelModel(self)

    def tapped(self, key, player, data, answer):
        if "Ти за столом" in answer:
            self.joined[key].add(player)
        elif "виходиш" in answer:
            self.joined[key].discard(player)
        elif card := re.search("Твоя карта: (10|.)", answer):
            self.cards[key, int(data.split(":")[2]), player] = RANKS.index(card[1]) + 1

    def laid_on_the_page(self, table, number, player, card):
        """`table` is as it was stored before. A blind card is the top of what is left."""
        seat, words = people(table).index(player), words_of(table)
        spent = [played["cards"][seat] for played in table["game"]["rounds"]]
        top = next(rank for rank in shuffled(table["key"], seat + 1, words) if rank not in spent)
        self.cards[table["key"], number, player] = card or top
        self.count["cards laid on the page"] += 1

    def bonus(self, group, player, now):
        day = day_of(now)
        if self.chips[group, player] < 300 and (group, player, day) not in self.bonuses:
            self.bonuses.add((group, player, day))
            self.chips[group, player] = 300
            self.count["bonuses"] += 1
            return True
        return False

    def gift(self, group, giver, receiver, amount, live):
        staked = live["terms"]["stake"] if live and giver in people(live) else 0
        staked += self.duels.staked(group, giver)
        if giver != receiver and 0 < amount <= self.chips[group, giver] - staked - 1000:
            self.chips[group, giver] -= amount
            self.chips[group, receiver] += amount
            self.count["gifts"] += 1
            return True
        return False

    def start_afresh(self, group):
        self.duels.drop_stakes(group)
        self.chips.update({owner: 1000 for owner in self.chips if owner[0] == group})

    def erased(self, player, stand_ins):
        for owner in [owner for owner in self.chips if owner[1] == player]:
            del self.chips[owner]
        self.bonuses = {bonus for bonus in self.bonuses if bonus[1] != player}
        self.weeks.erased(player, stand_ins)

    def table_ended(self, group, document, at):
        table = json.loads(document)["data"]
        if table["key"] in self.ended:
            return
        self.ended[table["key"]] = at
        if table["terms"]["unhurried"]:
            self.duels.ended(group, table, shuffled(table["key"], "prizes", words_of(table)), at)
            return
        if table["ending"] == "resigned":
            assert people(table).count(None) == len(table["seats"]) - 1, "resigned to a person"
            self.seated[group, table["number"]] = people(table)
            self.series.pop(group, None)
            self.count["resignations"] += 1
            return
        if table["ending"] == "interrupted":
            assert people(table).count(None) == len(table["seats"]) - 1, "a person's game was cut"
            self.count["bots that made way"] += 1
            return
        if table["game"] is None:
            self.count["lobbies refunded"] += 1
            return
        seated, stake = people(table), table["terms"]["stake"]
        series, self.seated[group, table["number"]] = self.series[group], seated
        if series:
            assert seated == series[0][0], "a tournament's seats changed"
        else:
            assert {*seated} - {None} == self.joined[table["key"]], "the wrong people were dealt in"
        assert not (stake and None in seated), "the computer played for chips"
        assert len(seated) <= table["terms"]["places"]
        series.append((seated, self._scores(table)))
        if honoured(table, self.leaders):
            self.weeks.played(group, *series[-1], at)
        else:
            self.count["games with no honours"] += 1
        self.count.update(
            ["games", table["terms"]["mode"], *["with a computer"] * (None in seated)]
        )
        if len(series) < table["terms"]["games"]:
            return
        self.count["tournaments"] += len(series) > 1
        self.count["duels"] += table["terms"]["places"] == 2
        # For one game, points rank the seats just as scores do.
        records = [[0, 0] for _ in seated]
        for _, scores in self.series.pop(group):
            for record, score in zip(records, scores, strict=True):
                record[0] += len([other for other in scores if other < score])
                record[1] += score
        winners = [seat for seat, record in enumerate(records) if record == max(records)]
        if stake:
            self.paid.add(table["key"])
        for player in seated:
            self.chips[group, player] -= stake
        for turn, seat in enumerate(winners):
            self.chips[group, seated[seat]] += len(range(turn, stake * len(seated), len(winners)))

    def _scores(self, table):
        key, seated, terms = table["key"], people(table), table["terms"]
        words = words_of(table)
        piles = [shuffled(key, seat + 1, words) for seat in range(len(seated))]
        scores, playing, at_stake = [0] * len(seated), range(len(seated)), 0
        self.leaders = []
        for number, prize in enumerate(shuffled(key, "prizes", words), 1):
            self.leaders.append([seat for seat, it in enumerate(scores) if it == max(scores)])
            stored = table["game"]["rounds"][number - 1]["cards"]
            cards = {}
            for seat in playing:
                cards[seat] = self.cards.get((key, number, seated[seat]), piles[seat][0])
                if terms["mode"] == "blind":
                    assert cards[seat] == piles[seat][0], "a blind card was not the top one"
                elif seated[seat] is None:
                    cards[seat] = stored[seat]
                piles[seat].remove(cards[seat])
            assert stored == [cards.get(seat) for seat in range(len(seated))], "a card changed"
            burns = at_stake and terms["mode"] == "strategy" and key not in self.old_rule
            at_stake += terms["ace"] if prize == 1 else prize
            playing = [seat for seat in cards if cards[seat] == max(cards.values())]
            if len(playing) == 1:
                scores[playing[0]] += at_stake
                playing, at_stake = range(len(seated)), 0
            elif burns:
                playing, at_stake = range(len(seated)), 0
                self.count["second ties that burned"] += 1
            elif key in self.old_rule and at_stake > (terms["ace"] if prize == 1 else prize):
                self.count["second ties by the old rule"] += 1
        return scores
