"""How each unhurried duel should be paid, worked out with none of the product's code."""

from dataclasses import dataclass, field


@dataclass
class Known:
    people: list[int]
    """The host, and then the guest."""
    stake: int
    paid: set[int]
    cards: dict[tuple[int, int], int] = field(default_factory=dict)
    """By round and player: the last card that the bot acknowledged."""
    resigned: int | None = None


class DuelModel:
    def __init__(self, model):
        self.model, self.open, self.erasing = model, {}, None

    def begun(self, group, number, people, stake):
        self.open[group, number] = Known(people, stake, {people[1]})
        self.model.count["unhurried duels"] += 1

    def laid(self, group, number, player, round_number, card):
        known = self.open[group, number]
        known.cards[round_number, player] = card
        known.paid.add(player)

    def staked(self, group, player):
        theirs = (it for (where, _), it in self.open.items() if where == group)
        return sum(known.stake for known in theirs if player in known.paid)

    def drop_stakes(self, group):
        for (where, _), known in self.open.items():
            if where == group:
                self.model.count["duels that met a reset"] += 1
                known.stake = 0

    def ended(self, group, table, prizes, at):
        known, model = self.open.pop((group, table["number"])), self.model
        model.seated[group, table["number"]] = known.people
        scores, laid, is_over = self._play(known, table, prizes)
        ending = table["ending"]
        model.count[f"duels {ending}"] += 1
        if ending == "called off":
            assert not is_over and (not table["game"]["rounds"] or not any(laid)), "a loss escaped"
            return
        if ending == "conceded":
            loser = known.resigned or self.erasing
            scores = [int(player != loser) for player in known.people]
            assert sum(scores) == 1, "a duel was conceded for someone"
        elif ending == "forfeited":
            scores = [int(bool(card)) for card in laid]
            assert sum(scores) == 1
        assert is_over == (ending in ("played", "decided")) and known.paid == {*known.people}
        model.weeks.played(group, known.people, scores, at)
        for player, own, other in zip(known.people, scores, scores[::-1], strict=True):
            model.chips[group, player] += known.stake * ((own > other) - (own < other))
        if known.stake:
            model.paid.add(table["key"])

    def _play(self, known, table, prizes):
        """The scores, the open round's cards, and whether the cards have settled the duel."""
        worths = [table["terms"]["ace"] if prize == 1 else prize for prize in prizes]
        hands, scores, carried = [set(range(1, 14)), set(range(1, 14))], [0, 0], 0
        stored = [played["cards"] for played in table["game"]["rounds"]]
        for number, worth in enumerate(worths, 1):
            cards = [known.cards.get((number, player)) for player in known.people]
            if number == 13:
                cards = [min(hand) for hand in hands]
            if not all(cards):
                assert len(stored) == number - 1, "a card was laid for someone"
                return scores, cards, False
            assert stored[number - 1] == cards, "a card changed"
            for hand, card in zip(hands, cards, strict=True):
                hand.remove(card)
            if cards[0] != cards[1]:
                scores[cards[1] > cards[0]] += carried + worth
            carried = worth if cards[0] == cards[1] and not carried else 0
            if abs(scores[0] - scores[1]) > carried + sum(worths[number:]):
                break
        assert len(stored) == number
        return scores, [None, None], True
