"""Reading a command's arguments the way a person means them."""

import re
from dataclasses import replace
from difflib import get_close_matches
from fractions import Fraction
from typing import TypeVar

import regex

from core.cards import AceWorth
from core.ladder import MIDDLING, Rung
from core.seats import FEWEST_PLAYERS, MOST_PLAYERS, Mode
from core.series import USUAL_LENGTH
from gopnichky_bot.outbox.items import Subject
from gopnichky_bot.services import refusals
from gopnichky_bot.services.chips.wallets import ALL_IN, LARGEST_AMOUNT, Amount
from gopnichky_bot.services.play.requested_terms import RequestedTerms

T = TypeVar("T")

LONGEST_ARGUMENTS = 200

TOKEN = re.compile(
    r"""
    (?: (?P<strategy> стратег(?:ія|ію|ия) | strategy )
      | (?P<blind> на[ ]?осліп | blind )
      | (?P<duel> дуел[ьі] | duel )
      | (?P<unhurried> без[ ]?поспіху | не[ ]?поспіш(?:но|аючи) | з[ ](?: другом | подругою )
          | (?: на[ ] )? (?: [1-9] [ ]? (?: день | дні(?:в)? | доб[аиу] | діб ) | добу | день ) )
      | (?P<tournament> турнір )
      | (?: (?: на | із | з ) [ ] )? (?P<games> [35] ) [ ]? (?: парті[їй] | ігор | гри )
      | (?P<easy> легк(?:о|ий|а) | easy | малий )
      | (?P<middling> середн(?:ьо|ій|я) | medium | барига )
      | (?P<harder> бухгалтер ) | (?P<hard> важк(?:о|ий|а) | складно | hard | батя )
      | (?: (?: із | з | проти ) [ ] )?
        (?P<computers> [0-9]+[ ]? | (?: один | два | три | чотири ) [ ] | ) бот(?:и|ів|а|ом|ами)?
      | (?P<friendly> без[ ]став(?:ки|ок) )
      | туз[ =-]? (?P<ace> 14 | 1 )
      | (?: (?: на | по | ставка:? ) [ ] )?
        (?: (?P<all> [ву]с[еі](?:[ ]фішки)? (?! (?<=і)[!?] )  # «усі!» calls everyone
          | ва[ -]?банк | all(?:[ -]?in)? | ол[ -]?ін )
          | (?P<half> пів | половин[ау] | half )
          | (?P<percent> 100 | [1-9]?[0-9] )
            [ ]? (?: % | відсот(?:ок|ки|ка|ків) | процент(?:и|а|ів)? )
          | (?P<minus> [-−–—][ ]? )? \+?
            (?P<whole> [1-9][0-9]{0,2} (?:[ ][0-9]{3}(?![0-9]))+ | [1-9][0-9]* | 0 )
            (?: [.,] (?P<fraction> [0-9]+ ) )?
            (?: [ ]? (?P<thousands> [кk] | тис(?:\.|яч[аіу]?)? ) )?
            (?: [ ]? (?: фіш(?:ка|ки|ку|ок) | грн | грив(?:ня|ні|ню|ень) | ₴ ) )?
            (?! [ ]? (?: % | відсот | процент | хв | сек | год | парт | ігор | гри\b ) )
        )
      | [,.!?;:)…]
    ) (?: [,.!?;:)…]* (?: [ ] | $ ) | , (?= [^\W\d] ) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
# An emoji is not a word, though ➖ may be meant as a minus.
_EMOJI = regex.compile(
    r"(?:(?!➖)[\p{ExtPict}\p{EMod}\p{RI}][\ufe0f\u200d\U000e0020-\U000e007f]*)+"
)
_OTHER_WORD = re.compile(r"(?:туз )?\S+ ?", re.IGNORECASE)
_TOP_VIEWS = {Subject.WEEK: r"\s(тиж|week|t[yi]zh)", Subject.RATING: r"\s(рейт|rat|re[iy]t)"}
_LEVELS = {"easy": Rung.SPENDER, "middling": MIDDLING, "harder": Rung.COUNTER, "hard": Rung.READER}
_NUMERALS = {"": 1, "один": 1, "два": 2, "три": 3, "чотири": 4}
_MODES = {"стратегія": Mode.STRATEGY, "наосліп": Mode.BLIND}


def arguments(text: str, command: str) -> str:
    """What follows the command, or is stuck to it, with every kind of space made a plain one."""
    if found := re.match(r"/[^\W\d_]+([\d_]\w*)?(?:@\w+)?(?(1)|[,:]?)", text):
        text = (found[1] or "").replace("_", " ") + text[found.end() :]
    # A dash sets words apart. Before a gift, a hyphen might still be meant as a minus.
    dash = r"(?<!\S)(?:–\s|—)" if command == "perekaz" else r"(?<!\S)(?:[-–]\s|—)"
    typed = re.sub(dash, "", _EMOJI.sub(" ", text)).strip()
    if len(typed) > LONGEST_ARGUMENTS:
        raise refusals.TooLong(command)
    return " ".join(re.sub("[\u200b\u2060\ufeff]", " ", typed).split())


def read(text: str, command: str) -> tuple[RequestedTerms, str]:
    """The terms that were understood, and any words that were not, which make the terms a guess."""
    typed = arguments(text, command)
    position = 0
    unread = ""
    amounts: set[Amount] = set()
    modes: set[Mode] = set()
    aces: set[AceWorth] = set()
    lengths: set[int] = set()
    rungs: set[Rung] = set()
    computers: set[int] = set()
    places = unhurried = None
    usual_games = USUAL_LENGTH if command == "turnir" else None
    while found := TOKEN.match(typed, position) or _OTHER_WORD.match(typed, position):
        position = found.end()
        if found.re is _OTHER_WORD:
            unread += found[0]
            misspelt = get_close_matches(found[0].lower(), _MODES, n=1, cutoff=0.75)
            modes.update(_MODES[name] for name in misspelt)
        elif found["strategy"] or found["blind"]:
            modes.add(Mode.STRATEGY if found["strategy"] else Mode.BLIND)
        elif found["duel"]:
            places = FEWEST_PLAYERS
        elif found["unhurried"]:
            unhurried = True
        elif found["tournament"]:
            usual_games = USUAL_LENGTH
        elif found["games"]:
            lengths.add(int(found["games"]))
        elif level := next((rung for name, rung in _LEVELS.items() if found[name]), None):
            rungs.add(level)
        elif found["computers"] is not None:
            count = found["computers"].strip().lower()
            computers.add(_NUMERALS.get(count) or int(count))
        elif found["ace"]:
            aces.add(14 if found["ace"] == "14" else 1)
        elif (amount := _amount(found, command)) is not None:
            amounts.add(amount)
    if not all(0 < count < (places or MOST_PLAYERS) for count in computers):
        raise refusals.BadComputerCount(command)
    if any(len(values) > 1 for values in (amounts, modes, aces, lengths, rungs, computers)):
        if unread:
            raise refusals.NotUnderstood(command, unread.strip())
        raise refusals.Contradictory(command)
    games = _only(lengths) or usual_games
    if unhurried and (games or rungs or computers or Mode.BLIND in modes):
        raise refusals.OnlyStrategyIsUnhurried(command)
    requested = RequestedTerms(
        _only(amounts), _only(modes), _only(aces), places, games, unhurried=unhurried
    )
    return replace(requested, computers=_only(computers), rung=_only(rungs)), unread.strip()


def read_gift(text: str) -> tuple[Amount, str]:
    requested, unread = read(text, "perekaz")
    if requested != RequestedTerms(requested.stake):
        raise refusals.NotUnderstood("perekaz", arguments(text, "perekaz"))
    if requested.stake is None:
        only_names = all(word.startswith("@") for word in unread.split())
        if only_names:
            raise refusals.NoAmount("perekaz")
        raise refusals.NotUnderstood("perekaz", unread)
    return requested.stake, unread


def one_of(text: str, command: str, *known: str) -> str:
    """The `known` word after a command, or "". Others are refused, as the command moves chips."""
    word = arguments(text, command).strip(" .,!?)").lower()
    if word not in ("", *known):
        raise refusals.NotUnderstood(command, arguments(text, command))
    return word


def game_number(text: str, command: str = "perevirka") -> int | None:
    if not (typed := arguments(text, command).rstrip(" .!?")):
        return None
    if not (found := re.fullmatch(r"(?:партія |[#№] ?)?([0-9]{1,9})", typed.casefold())):
        raise refusals.BadGameNumber
    return int(found[1])


def top_view(text: str) -> Subject:
    """The view of /top that the text names, or else chips. Each has buttons to the others."""
    named = (view for view, stem in _TOP_VIEWS.items() if re.search(stem, text, re.IGNORECASE))
    return next(named, Subject.TOP)


def is_a_username(unread: str) -> bool:
    return bool(re.fullmatch(r"@(?!all$|everyone$)[a-z0-9_]+", unread, re.IGNORECASE))


def names_a_friend(unread: str) -> bool:
    return bool(re.search(r"друг|друз|подру|товариш|приятел|людин|людьми|кимось|@", unread, re.I))


def _amount(token: re.Match[str], command: str) -> Amount | None:
    if token["friendly"]:
        return 0
    if token["all"] or token["percent"] == "100":
        return ALL_IN
    if token["half"] or token["percent"]:
        return Fraction(int(token["percent"] or 50), 100) or 0
    return _chips(token, command) if token["whole"] else None


def _chips(token: re.Match[str], command: str) -> int:
    if token["minus"]:
        raise refusals.NegativeAmount(command)
    amount = Fraction(f"{token['whole'].replace(' ', '')}.{token['fraction'] or 0}")
    amount *= 1000 if token["thousands"] else 1
    # «1,000» is one chip to some and a thousand to others, so it is neither.
    if amount.denominator > 1 or (token["fraction"] and not token["thousands"]):
        raise refusals.FractionalAmount(command)
    if amount > LARGEST_AMOUNT:
        raise refusals.HugeAmount(command)
    return int(amount)


def _only(values: set[T]) -> T | None:
    return next(iter(values), None)
