"""What people get from the bot: an answer to each command, receipts, and figures that are true."""

import json
import re
from collections import Counter, defaultdict

from tests.support.world import plain

PATIENCE = 300  # after which the bot gives up on a reply that it has been unable to send
OWN_MESSAGE = "/top /istoriya /stat /pravyla /help /start /privacy"
"""Commands whose answer is its own reply. The rest can share one, or a message."""


def kind_of(command, private):
    name = command.split()[0]
    if name in ("/balans", "/баланс"):
        return "balance"
    refused_alike = private and name in ("/top", "/istoriya")
    return name if name in OWN_MESSAGE.split() and not refused_alike else "short"


def words_of(message):
    """Less the week's crowning and the crowns on names."""
    text = plain(message.get("text") or message.get("caption"))
    return re.sub("👑 (Чемпіони? тижня .*\n+)?", "", text)


def chips(written):
    return int(written.replace(" ", ""))


class Experience:
    def __init__(self, count):
        self.count = count
        self.unanswered = []
        """The chat, the asker's name, the kind of command, and when it was handled."""
        self.silences = []
        """The chat (None for all), and from when to when the bot could not write."""
        self.owed = Counter()
        """Receipts, by chat and words."""
        self.remainders = set()
        """Each gift, with what it left its giver."""
        self.willing, self.queued, self.invited = defaultdict(set), defaultdict(set), {}
        """Who has ever asked for a call or a place in the queue, and each lobby's own guests."""
        self.called_at = {}
        """When each person was last called."""

    def unanswerable(self, chat, number, now):
        """This lobby has gone too soon for its calls to count, if they were lately made."""
        for whose, (table, at) in list(self.called_at.items()):
            if whose[0] is chat and table == str(number) and now - at < 60:
                del self.called_at[whose]

    def asked(self, chat, message, now, *, redirected):
        words, requested = message.get("text", ""), message.get("text") or message.get("data", "")
        if "klych" in requested:
            self.willing[chat].add(message["from"]["id"])
        elif requested.startswith(("/gra", "/turnir", "next:", "open:", "play:", "again:")):
            self.queued[chat].add(message["from"]["id"])
        if (
            words.startswith("/")
            and not words.startswith(("/gra", "/start gra", "/turnir"))
            and "sender_chat" not in message
        ):
            name = message["from"]["first_name"]
            kind = "short" if redirected else kind_of(words, chat.kind == "private")
            topic = message.get("message_thread_id") if message.get("is_topic_message") else None
            if topic and (topic in chat.closed_topics or topic not in chat.topics):
                kind = "detour"  # its answer goes to General, where it can quote nothing
            self.unanswered.append((chat, name, kind, now))
            self.count["commands"] += 1

    def read(self, chat, message):
        """A new message of the bot's."""
        text = words_of(message)
        for receipt in re.findall(r"\S+ отримує \d+ |Тримай бонус", text):
            self.owed[chat, receipt] = max(0, self.owed[chat, receipt] - 1)
        answered = {(name, "balance") for name in re.findall(r"💰 (\S+):", text)}
        for found in re.finditer(r"(?m)^(\S+) → |(\S+) пригощає", text):
            answered.add((found[1] or found[2], "short"))
        if "знову може сідати" in text and "reply_to_message" not in message:
            # Merged with other replies, a lifted ban names only the person let back in.
            answered |= {(m.name, "short") for m in chat.members.values() if m.admin}
        if chat.kind == "private" and re.search("фішки в групах|гаманець з’явиться", text):
            answered.add((chat.title, "balance"))
        if chat.kind == "private" and "Гопнічкі: команди" in text:
            answered.add((chat.title, "/help"))  # plain talk gets it too, and the two can merge
        command = message.get("reply_to_message", {})
        if command.get("text", "").startswith("/"):
            kind = kind_of(command["text"], chat.kind == "private")
            kind = "short" if "лише в одній темі" in text else kind
            answered.add((command["from"]["first_name"], kind))
        if not message.get("is_topic_message"):
            answered |= {(name, kind) for _, name, kind, _ in self.unanswered if kind == "detour"}
        self.unanswered = [x for x in self.unanswered if x[0] is not chat or x[1:3] not in answered]

    def check_calls(self, chat, message, now):
        """A new message of the bot's."""
        text = words_of(message)
        entities = message.get("entities") or message.get("caption_entities", [])
        mentioned = {entity["user"]["id"] for entity in entities if "user" in entity}
        if lobby := re.match(r"🃏 Гопнічкі · партія (\d+)", text):
            guests = self.invited.get((chat, int(lobby[1])), set())
            assert mentioned <= self.willing[chat] | guests and len(mentioned) <= 5, text
            for person in mentioned if "Кличу" in text else ():
                table, at = self.called_at.get((chat, person), (None, 0))
                # Less a little, for a lobby that was closed while it was on its way.
                assert table == lobby[1] or now - at >= 1800 - 60, "called twice in half an hour"
                if table != lobby[1]:
                    self.called_at[chat, person] = lobby[1], now
                self.count["calls"] += 1
        elif queue := re.search(r"Наступні за стіл: (.*)\. ", text):
            names = {m.name for m in chat.members.values() if m.id in self.queued[chat]}
            assert set(queue[1].split(", ")) <= names, text
            self.count["queues called"] += 1

    def lost_its_thread(self, chat, now):
        """With the command gone, its answer quotes nothing, and cannot be told from another."""
        self.silences.append((chat, now, now + 15))

    def check_figures(self, message, wallets, live, in_duels):
        """The last three are what the database holds as this message is written."""
        text = words_of(message)
        table = json.loads(live)["data"]["table"] if live else {"seats": []}
        seated = [seat["player"]["name"] for seat in table["seats"] if seat["player"]]
        staked = Counter(dict.fromkeys(seated, table["terms"]["stake"]) if live else {})
        claims = [
            (chips(free), wallets.get(name, 1000))
            for name, free in re.findall(r"💰 (\S+): ([\d ]+) ф", text)
        ]
        for gift, left in re.findall(r"отримує (\d+) .* й лишає собі ([\d ]+) ф", text):
            claims.append(((int(gift), chips(left)) in self.remainders, True))
        for name, rest in re.findall(r"💰 (\S+): (.*?) · місце", text):
            for where, true in ("у грі", staked[name]), ("у дуелях", in_duels.get(name, 0)):
                held = re.search(rf"(\d[\d ]*) {where}", rest)
                claims.append((chips(held[1]) if held else 0, true))
        if "Найбагатші" in text:
            for name, total in re.findall(r"(\S+) — ([\d ]+) ф", text):
                claims.append(
                    (chips(total), wallets.get(name, 1000) + staked[name] + in_duels.get(name, 0))
                )
        if (name := re.match(r"📒 (\S+):", text)) and "Назад" not in str(message):
            claims.append((chips(re.search(r"→ ([\d ]+)", text)[1]), wallets[name[1]]))
        for number in re.findall(r"Партія (\d+) ще триває", text):
            claims.append((int(number), table.get("number")))
        assert all(said == true for said, true in claims), f"a stale figure in {text!r}"
        self.count["figures checked"] += len(claims)

    def check(self):
        assert not +self.owed, f"no receipt for {+self.owed}"
        for chat, name, kind, at in self.unanswered:
            excused = any(
                where in (chat, None) and began - PATIENCE <= at <= ended
                for where, began, ended in self.silences
            )
            assert excused, f"{name} got no answer to {kind} in {chat.title}"
            self.count["commands that met a silence"] += 1
