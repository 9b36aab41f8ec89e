"""The refusals that services and handlers raise, beyond those of the game's rules in `core`."""

from core.invitation import Lapse
from core.refusals import NotTheHost, Refusal


class TermsChanged(Refusal): ...


class ComputerAlreadySeated(Refusal): ...


class SeatsAreKept(Refusal):
    """The free seats are kept for the last game's queue."""


class ShutsOutTheQueue(Refusal): ...


class TooSoonToStart(NotTheHost): ...


class NotAlone(Refusal): ...


class InvitationIsOver(Refusal):
    def __init__(self, why: Lapse | None) -> None:
        self.why = why


class OwnInvitation(Refusal): ...


class NotYourInvitation(Refusal): ...


class NotInvited(Refusal): ...


class HostTooPoor(Refusal): ...


class ChallengeToSelf(Refusal): ...


class QueueIsFull(Refusal): ...


class AlreadyPlaying(Refusal): ...


class RivalTooPoor(Refusal): ...


class AlreadyExtended(Refusal): ...


class NoMoreExtensions(Refusal): ...


class NotAnAdmin(Refusal): ...


class MayNotCancel(Refusal): ...


class RightsUnknown(Refusal):
    """Telegram did not say whether this person is an admin, or who the owner is."""


class NotTheOwner(Refusal): ...


class NoTopics(Refusal): ...


class WrongTopic(Refusal):
    def __init__(self, topic: int) -> None:
        self.topic = topic


class GroupPaused(Refusal): ...


class AllPaused(Refusal):
    """The operator has paused play in every chat."""

    def __init__(self, note: str) -> None:
        self.note = note


class IsBanned(Refusal):
    def __init__(self, until: float | None, now: float) -> None:
        self.until = until
        self.now = now


class RivalIsBanned(Refusal): ...


class NobodyToBan(Refusal):
    def __init__(self, unread: str) -> None:
        self.unread = unread


class NobodyHasPlayed(NobodyToBan):
    """There is nobody to ban in a basic group, where a reply may not reach the bot."""


class BanOnSelf(Refusal): ...


class BanOnOwner(Refusal): ...


class BanHasChanged(Refusal): ...


class BanIsOver(Refusal): ...


class LiftingOwnBan(Refusal): ...


class NotBanned(Refusal): ...


class NobodyBanned(Refusal): ...


class GameHasStakes(Refusal):
    """Nobody, not even an admin, may cut short a dealt game with a stake."""


class TableIsLive(Refusal): ...


class ConfirmationExpired(Refusal): ...


class PrivateOnly(Refusal): ...


class ExportJustSent(Refusal): ...


class RungIsClosed(Refusal): ...


class RematchInChat(Refusal): ...


class ChatIsBlocked(Refusal): ...


class NothingToReview(Refusal):
    """The game is live, or no round of it was played."""


class StillSeated(Refusal): ...


class BeingErased(Refusal): ...


class ReceiverIsGone(Refusal): ...


class GroupsOnly(Refusal): ...


class NoStakesInPrivate(Refusal): ...


class NoWordsInPrivate(Refusal): ...


class TooFewChips(Refusal):
    def __init__(self, needed: int, free: int, *, bonus_helps: bool, table_is_taken: bool) -> None:
        self.table_is_taken = table_is_taken
        self.needed = needed
        self.free = free
        self.bonus_helps = bonus_helps


class StakeTooHigh(Refusal):
    def __init__(self, highest: int) -> None:
        self.highest = highest


class BonusTaken(Refusal): ...


class BonusNotNeeded(Refusal):
    def __init__(self, chips: int) -> None:
        self.chips = chips


class GiftToSelf(Refusal): ...


class EmptyGift(Refusal): ...


class GiftTooLarge(Refusal):
    def __init__(self, spare: int) -> None:
        self.spare = spare


class TooManyGifts(Refusal):
    """Too many replies to the giver, such as their gifts' receipts, have yet to be sent."""


class OfferIsGone(Refusal): ...


class NotYourOffer(Refusal): ...


class NoSuchGame(Refusal): ...


class NoGamesYet(Refusal): ...


class KeyIsSecret(Refusal): ...


class UnknownButton(Refusal): ...


# What was typed, or who typed it


class Anonymous(Refusal): ...


class TooLate(Refusal): ...


class NoReceiver(Refusal): ...


class ReceiverHasNoWallet(Refusal): ...


class NotYourHistory(Refusal): ...


class BadGameNumber(Refusal): ...


class Mistyped(Refusal):
    """Arguments that cannot be read. `command` says which example will help."""

    def __init__(self, command: str) -> None:
        self.command = command


class TooLong(Mistyped): ...


class NotUnderstood(Mistyped):
    def __init__(self, command: str, words: str) -> None:
        super().__init__(command)
        self.words = words


class NoAmount(Mistyped): ...


class NegativeAmount(Mistyped): ...


class FractionalAmount(Mistyped): ...


class HugeAmount(Mistyped): ...


class Contradictory(Mistyped): ...


class BadComputerCount(Mistyped): ...


class InvitationsAreOff(Refusal): ...


class TooManyInvitations(Refusal): ...


class DuelIsOver(Refusal): ...


class NotYourDuel(Refusal): ...


class TooManyDuels(Refusal): ...


class RivalHasTooManyDuels(Refusal): ...


class AlreadyDuelling(Refusal): ...


class DuelHasBegun(Refusal):
    """The duel can no longer be called off, as its player had been asked to confirm."""


class CannotPayTheStake(Refusal):
    def __init__(self, needed: int, free: int) -> None:
        self.needed = needed
        self.free = free


class RematchWasRefused(Refusal): ...


class RematchWasWithdrawn(Refusal): ...


class RivalIsGone(Refusal): ...


class LinkIsOver(Refusal): ...


class TooManyLinks(Refusal): ...


class OnlyStrategyIsUnhurried(Mistyped): ...


class BotGamesAreOff(Refusal): ...


class OnlyYourOwnChips(Refusal): ...


class PuzzleIsGone(Refusal): ...


class TooManyWaiting(Refusal): ...


class NoMissedWin(Refusal): ...
