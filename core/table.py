"""A table's life: lobby, play, result. Each move returns the next table or raises a refusal."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from core.cards import AceWorth
from core.deal import Deal, checked_word, commitment
from core.ending import Ending
from core.errors import IllegalMove, WrongStage
from core.game import ROUNDS, Cards, Game
from core.ladder import Rung
from core.pot import payouts, split
from core.refusals import (
    AlreadyDealt,
    AlreadyLaid,
    AlreadySeated,
    CardSpent,
    ComputerHoldsNoChips,
    NotAContender,
    NotSeated,
    NotTheHost,
    OnlyWatching,
    RoundIsOver,
    SeatIsKept,
    TableIsFull,
    TermsAreFixed,
    TooFewPlayers,
    WrongMode,
)
from core.seats import FEWEST_PLAYERS, MISSES_UNTIL_AWAY, Mode, Player, Seat, Terms
from core.series import Scores, Series


@dataclass(frozen=True)
class Table:
    number: int
    terms: Terms
    key: str = field(repr=False)
    seats: tuple[Seat, ...] = ()
    entries: int = 0
    game: Game | None = None
    laid: Cards = field(default=(), repr=False)
    """The open round's face-down cards."""
    laid_for: tuple[tuple[int, int], ...] = ()
    """The round and the seat of each card that was laid for an absent person."""
    challenged: Player | None = None
    """In a duel, the one person who may take the other seat."""
    earlier: tuple[Scores, ...] = ()
    """In a tournament, the scores of the games before this one."""
    later: tuple[str, ...] = ()
    """In a tournament, the commitments to the keys of the games after this one."""
    crowned: tuple[Player, ...] = ()
    """Last week's champions, whether or not they sit here."""
    hinted: bool = False
    ending: Ending | None = None
    """How a dealt game ended. Games stored before format 3 record only a resignation."""
    invited: bool = False
    """Whether it was dealt at once on an invitation. The host, in the first seat, may be absent."""
    draw_was_a_win: bool = False
    """It ended before format 4, when a draw was everyone's win. The standings keep that."""
    early_winner: int | None = None
    """The seat that won an unhurried duel before its last round."""

    @cached_property
    def commitment(self) -> str:
        return commitment(self.key)

    @cached_property
    def tag(self) -> str:
        """The table's name in its buttons. Unlike the number, it is unique across groups."""
        return self.commitment[:8]

    @property
    def stage(self) -> int:
        """0 in the lobby, then the number of the open round."""
        return self.game.round_number if self.game else 0

    @cached_property
    def deal(self) -> Deal:
        return Deal(self.key, tuple(seat.word for seat in self.seats))

    @cached_property
    def people(self) -> tuple[Player, ...]:
        return tuple(seat.player for seat in self.seats if seat.player)

    @cached_property
    def away(self) -> tuple[bool, ...]:
        return tuple(seat.away for seat in self.seats)

    @property
    def host(self) -> Player:
        return self.people[0]

    @property
    def pot(self) -> int:
        return self.terms.stake * len(self.seats)

    @property
    def dealt(self) -> Game:
        """The game, for callers who know that there is one."""
        if self.game is None:
            raise WrongStage("the cards are not dealt")
        return self.game

    @property
    def over(self) -> bool:
        return self.game is not None and self.game.over

    @property
    def resigned(self) -> bool:
        """Whether the table's only person gave up, leaving the rest of the game unplayed."""
        return self.ending is Ending.RESIGNED

    @property
    def is_settled(self) -> bool:
        """Whether the game has a result by which a pot can be paid."""
        return self.over or self.early_winner is not None

    @property
    def is_counted(self) -> bool:
        """Whether the game has ended as a win, a loss or a draw for its people."""
        return self.is_settled or self.resigned

    @property
    def merits(self) -> Scores:
        """What ranks the seats: their scores, unless the duel was won in some other way."""
        if self.early_winner is None:
            return self.dealt.scores
        return tuple(int(seat == self.early_winner) for seat in range(len(self.seats)))

    @property
    def by_hand(self) -> set[int]:
        """The seats whose people laid at least one of the revealed cards themselves."""
        return {seat for _, seat in self._own_cards()}

    @cached_property
    def honoured(self) -> bool:
        """Whether this finished game counts for more than chips.

        Every game stored before format 3 does. Watching on autoplay, and joining in late and only
        when ahead, does not count as playing.
        """
        if self.ending in (None, Ending.RESIGNED) or self.invited or self.terms.unhurried:
            return True
        return self.ending is Ending.PLAYED and any(
            position.scores[seat] <= sorted(position.scores)[-2] or self.played_by_hand(seat)
            for position, seat in self._own_cards()
        )

    @property
    def counts_as_a_draw(self) -> bool:
        return self.dealt.drawn and not self.draw_was_a_win

    def is_behind(self, player: int) -> bool:
        """Whether the player trails the leader in this game, or in the tournament so far."""
        tallies = [self.dealt.scores]
        if self.earlier:
            tallies.append(Series(self.earlier).points)
        seat = self._seats_by_id.get(player)
        return seat is not None and any(tally[seat] < max(tally) for tally in tallies)

    @property
    def begun(self) -> bool:
        """Whether a round has been played, so that there is something to replay."""
        return bool(self.game and self.game.rounds)

    @property
    def opponent(self) -> Rung | None:
        """The computer's rung in a ladder game («Стратегія», one against one), or else None."""
        if len(self.seats) != FEWEST_PLAYERS or self.terms.mode is not Mode.STRATEGY:
            return None
        return next((seat.rung for seat in self.seats if seat.rung), None)

    @property
    def aided(self) -> bool:
        """Whether the person in a ladder game took a hint, or left too much to autoplay."""
        return self.hinted or not self.played_by_hand(self.seat_of(self.people[0]))

    def played_by_hand(self, seat: int) -> bool:
        """Whether at most five cards were laid for this seat, and, if any were, it laid one too."""
        laid_for = sum(index == seat for _, index in self.laid_for)
        return 2 * laid_for < ROUNDS - 1 and (not laid_for or seat in self.by_hand)

    @property
    def payouts(self) -> tuple[int, ...]:
        """Each seat's share of the pot. All are 0 until a tournament's final game."""
        if self.early_winner is not None:
            return split(self.terms.stake, len(self.seats), self.winners)
        if not self.terms.tournament:
            return payouts(self.dealt, self.terms.stake)
        stake = self.terms.stake if self.is_final_game else 0
        return split(stake, len(self.seats), self.series.leaders)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winners of the tournament so far, or else of the game. A draw has none."""
        if self.early_winner is not None:
            return (self.early_winner,)
        return self.series.champions if self.terms.tournament else self.dealt.winners

    @property
    def pot_number(self) -> int:
        """The table's number, or in a tournament that of the first of its consecutive games."""
        return self.number - len(self.earlier)

    @property
    def is_final_game(self) -> bool:
        return len(self.earlier) + 1 >= self.terms.games

    @property
    def series(self) -> Series:
        if not self.is_settled:
            raise WrongStage("standings are taken between games")
        return Series((*self.earlier, self.merits))

    def next_game(self, key: str) -> "Table":
        """The tournament's next game, dealt. Whoever is away stays away."""
        if self.later[:1] != (commitment(key),):
            raise IllegalMove("this is not the key that was committed to")
        same_seats = Table(self.number + 1, self.terms, key, self.seats, self.entries)
        following = replace(same_seats, earlier=self.series.games, later=self.later[1:])
        return replace(following, crowned=self.crowned).start()

    def seats_player(self, player: Player) -> bool:
        return player.id in self._seats_by_id

    def challenges(self, player: Player | None) -> bool:
        return bool(player and self.challenged and player.id == self.challenged.id)

    def seat_of(self, player: Player) -> int:
        if (index := self._seats_by_id.get(player.id)) is None:
            raise OnlyWatching if self.game else NotSeated
        return index

    @cached_property
    def _seats_by_id(self) -> dict[int, int]:
        return {seat.player.id: index for index, seat in enumerate(self.seats) if seat.player}

    # The lobby

    def seat(self, player: Player | None, rung: Rung | None = None, word: str = "") -> "Table":
        """Seat a person, or the computer for None. A full table deals itself."""
        if player and self.seats_player(player):
            raise AlreadySeated
        if len(self.seats) == self.terms.places:
            raise TableIsFull
        self.require_lobby()
        if self.challenged and self.seats and not self.challenges(player):
            raise SeatIsKept
        if player is None and self.terms.stake:
            raise ComputerHoldsNoChips
        entry = self.entries + 1
        table = replace(
            self, seats=(*self.seats, Seat(player, entry, word, rung=rung)), entries=entry
        )
        return table.start() if len(table.seats) == self.terms.places else table

    def leave(self, player: Player) -> "Table":
        index = self.seat_of(player)
        self.require_lobby()
        return replace(self, seats=self.seats[:index] + self.seats[index + 1 :])

    def change_terms(self, player: Player, mode: Mode, ace: AceWorth) -> "Table":
        self.require_host(player)
        if len(self.people) > 1:
            raise TermsAreFixed
        return replace(self, terms=replace(self.terms, mode=mode, ace=ace))

    def add_word(self, player: Player, word: str) -> "Table":
        self.require_lobby()
        index = self.seat_of(player)
        return self._with_seat(index, replace(self.seats[index], word=checked_word(word)))

    def start(self) -> "Table":
        self.require_lobby()
        if len(self.seats) < FEWEST_PLAYERS:
            raise TooFewPlayers
        burns = self.terms.mode is Mode.STRATEGY
        return self._with_game(self.deal.start(self.terms.ace, second_tie_burns=burns))

    def has_company(self, *, bots_count: bool) -> bool:
        """Whether enough players sit in the lobby for a deal."""
        return len(self.seats if bots_count else self.people) >= FEWEST_PLAYERS

    def require_lobby(self) -> None:
        if self.game:
            raise AlreadyDealt

    def require_host(self, player: Player) -> None:
        self.require_lobby()
        if player.id != self.host.id:
            raise NotTheHost

    # The rounds

    @cached_property
    def awaited(self) -> tuple[int, ...]:
        """The contenders for whom the reveal still waits."""
        if not self.game:
            return ()
        return tuple(
            seat for seat in self.game.contenders if not self.laid[seat] and self._decides(seat)
        )

    def lay(self, seat: int, round_number: int, card: int | None = None) -> "Table":
        """Lay the top card (blind), or a chosen one, which may be changed until the reveal."""
        if not self.game or self.game.over or round_number != self.game.round_number:
            raise RoundIsOver
        if (card is None) != (self.terms.mode is Mode.BLIND):
            raise WrongMode
        if seat not in self.game.contenders:
            raise NotAContender
        if card is None:
            if earlier := self.laid[seat]:
                raise AlreadyLaid(seat, earlier)
            card = self.deal.top_card(self.game, seat)
        elif card not in self.game.hand(seat):
            raise CardSpent(self.game.hand(seat))
        laid = (*self.laid[:seat], card, *self.laid[seat + 1 :])
        return replace(self, laid=laid)._with_misses(seat, 0)

    def step_away(self, seat: int) -> "Table":
        return self._with_misses(seat, MISSES_UNTIL_AWAY)

    def come_back(self, seat: int) -> "Table":
        """Wait for the seat again, for one turn. Only laying a card clears its misses."""
        return self._with_misses(seat, min(self.seats[seat].missed, MISSES_UNTIL_AWAY - 1))

    def reveal(self) -> "Table":
        """Turn the cards over. Anyone still awaited has missed a turn."""
        table = self._with_game(self.deal.reveal(self.dealt, self.laid))
        for index in self.dealt.contenders:
            seat = self.seats[index]
            if seat.player and not self.laid[index] and self._has_a_move(index):
                table = replace(table, laid_for=(*table.laid_for, (self.stage, index)))
                table = table._with_misses(index, min(seat.missed + 1, MISSES_UNTIL_AWAY))
        return table.ended(Ending.PLAYED) if table.over else table

    def ended(self, ending: Ending) -> "Table":
        return replace(self, ending=ending)

    def play_out(self, ending: Ending | None = None) -> "Table":
        """Reveal every round that is left. With no `ending`, it is like a game before format 3."""
        table = self
        while not table.over:
            table = table.reveal()
        return replace(table, ending=ending)

    def _own_cards(self) -> Iterator[tuple[Game, int]]:
        """The position and the seat of each card that a person chose to lay."""
        return (
            (position, seat)
            for position in self.dealt.positions
            for seat in position.contenders
            if self.seats[seat].player
            and (position.round_number, seat) not in self.laid_for
            and (self.terms.mode is Mode.BLIND or len(position.hand(seat)) > 1)
        )

    def _decides(self, index: int) -> bool:
        return not self.seats[index].away and self._has_a_move(index)

    def _has_a_move(self, index: int) -> bool:
        if self.terms.mode is Mode.BLIND:
            return self.seats[index].player is not None
        return len(self.dealt.hand(index)) > 1

    def _with_misses(self, index: int, missed: int) -> "Table":
        seat = self.seats[index]
        if seat.missed == missed:
            return self
        return self._with_seat(index, replace(seat, missed=missed))

    def _with_game(self, game: Game) -> "Table":
        return replace(self, game=game, laid=(None,) * game.players)

    def _with_seat(self, index: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))
