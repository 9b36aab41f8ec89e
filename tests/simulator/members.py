"""What people do in a chat: mostly play, and now and then everything else."""

import re

from gopnichky_bot.sandbox import scripted

COMMANDS = (
    "/balans /top /istoriya /stat /pravyla /help /start /privacy /perevirka /nalashtuvannya "
    "/skasuvaty /bonus /bonus /bonus /gra /баланс /klych /klych /rozbir"
)
ALONE = ("7 наосліп", "240 наосліп", "900 наосліп", "все", "стратегія", "без поспіху 40")
STAKES = ("", "", "0", "0", "7", "333", "900", "все", "-5", "1,000", "пів", "на 9 хто", "@хто")
COMPANY = (*[""] * 12, "легко", "важко", "2 боти")
RARE_BUTTONS = ["top:1", "top:week:1", "top:rating:0", "wallets:1", "play:0", "bonus", "made up"]
ASIDES = ("Так, здаюся", "Здатися", "Підказка", "Файл для перевірки")
NAMES = ("Оля", "Іван", "Тарас", "<b>_", "Ярина", "Лев", "Ніна", "Зоряна", "Богдан")
ERASABLE = 8_000_000_007, "Ніна"


class Members:
    def __init__(self, chat, rng):
        self.chat, self.rng = chat, rng
        if chat.kind != "private":
            for number, name in enumerate(NAMES, 1):
                chat.member(name, 8_000_000_000 + number, admin=number == 1)
        chat.privacy_mode = False
        self.buttons = []
        """Every button seen, to be tapped long after it has gone."""
        self.size, self.asleep = 2, []
        self.on_page = {}
        """The `TableRef` of each person who has the table's page open."""

    @property
    def everyone(self):
        return [member for member in self.chat.members.values() if not member.gone]

    @property
    def admin(self):
        return self.everyone[0]

    @property
    def nobody_comes(self):
        return self.size == 1 and self.chat.showing("Приєднатися")

    @property
    def urge_to_reset(self):
        return 0.3 if self.chat.showing("Зробити хід") else 0.04

    def act(self):
        said = "".join(message.text for message in self.chat.from_bot[-2:])
        if (
            re.search("на паузу|в одній темі|Налаштування|Обирає адмін", said)
            and self.rng.random() < 0.6
        ):
            self.work_the_menu(self.admin)
        elif self.rng.random() < 0.24:
            self.rng.choice(self.whims)(self, self.rng.choice(self.everyone))
        elif board := scripted.live_board(self.chat):
            self.play(board)
        elif lobby := self.chat.showing("Приєднатися"):
            self.gather(lobby)
        else:
            self.open(self.rng.choice(self.everyone))

    def open(self, host):
        rng = self.rng
        self.size = rng.choice([1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 4, 5, 6, 7, 8])
        self.asleep = [member for member in self.everyone if rng.random() < 0.25]
        invitations = [message for message in self.chat.from_bot if message.button("Прийняти")]
        blind = [m for m in invitations if m.button("Забрати запрошення") and "Наосліп" in m.text]
        if len(blind) == 1 and rng.random() < 0.4:  # so that two invitations may cross
            self.size = 1
            host.say("/gra 240 наосліп")
        elif len(blind) > 1:
            self.answer(rng.choice(blind))
        elif invitations and rng.random() < 0.4:
            self.answer(rng.choice(invitations))
        elif (result := self.chat.showing("Реванш")) and rng.random() < self.urge_to_reset:
            sure = f"menu:afresh{int(self.chat.telegram.now())}"
            rng.choice([host, self.admin]).send_data(sure, result, inaccessible=True)
        elif result and rng.random() < 0.2:
            host.tap("Реванш")
        elif rng.random() < 0.15:
            host.say(f"/gra без поспіху {rng.choice(STAKES)}")
        elif self.size == 1:
            host.say(f"/gra {rng.choice(ALONE)}")
        else:
            terms = [rng.choice(STAKES), rng.choice(["наосліп", "стратегія", ""])]
            topic = rng.choice([None, *self.chat.topics])
            command = rng.choice([*["/gra"] * 9, "/gra дуель", "/turnir", "/turnir 5 партій"])
            rival = rng.choice([None, rng.choice(self.everyone).say("ну?", topic=topic)])
            words = " ".join([command, *terms, rng.choice(["", "туз14"]), rng.choice(COMPANY)])
            host.say(words, topic=topic, reply_to=rival)

    def gather(self, lobby):
        seated = [member for member in self.everyone if scripted.is_seated(member, lobby)]
        if self.size == 1 == scripted.seats_taken(lobby):  # nobody comes
            for label in ("Зіграти з ботом", "Прийняти"):
                if seated and lobby.button(label) and self.rng.random() < 0.15:
                    seated[0].tap(label, lobby)
        elif scripted.seats_taken(lobby) >= self.size:
            for member in seated:
                if scripted.is_seated(member, lobby, "1") and lobby.button("Почати"):
                    member.tap("Почати", lobby)
        elif seated and lobby.button("Посадити бота") and self.rng.random() < 0.4:
            seated[0].tap("Посадити бота", lobby)
        else:
            room = min(self.size - scripted.seats_taken(lobby), len(self.everyone))
            for member in self.rng.sample(self.everyone, room):
                member.tap("Приєднатися", lobby)

    def answer(self, invitation):
        """Several at once, and its host is among them now and then."""
        label = self.rng.choice(["Прийняти"] * 6 + ["Зіграти з ботом", "Забрати запрошення"])
        named = [member for member in self.everyone if member.name in invitation.text]
        others = "".join(m.text for m in self.chat.from_bot if m.button("Забрати запрошення"))
        hosts = [
            member for member in self.everyone if member.name in others and member not in named
        ]
        anyone = self.rng.sample(self.everyone, min(2, len(self.everyone)))
        for member in [*hosts[:1], *anyone, *named]:
            if invitation.button(label):
                member.tap(label, invitation)

    def play(self, board):
        if board.button("Прийняти") and self.rng.random() < 0.1:
            self.answer(board)
        for member in self.everyone:
            if (
                scripted.is_awaited(member, board)
                and member not in self.asleep
                and member.id not in self.on_page
            ):
                if self.rng.random() < 0.15:
                    member.tap("Автогра", board)
                else:
                    scripted.take_turn(member, board, self.rng)

    def type_a_command(self, member):
        speaker = self.rng.choice([member] * 9 + [self.chat.anonymous_admin()])
        (member if self.chat.kind == "private" else speaker).say(self.rng.choice(COMMANDS.split()))

    def ask_for_the_standings(self, member):
        member.say(f"/top {self.rng.choice(['тиждень', 'тиждень', 'тиждень', 'рейтинг'])}")

    def add_a_word(self, member):
        member.say(f"/slovo {self.rng.choice(['кіт', 'Їжак7', 'два слова'])}")

    def give_chips(self, member):
        asked = self.rng.choice(self.everyone).say("дай")
        chips, purpose = self.rng.choice([0, 1, 5, 50, 400]), self.rng.choice(["", "", " на каву"])
        member.say(f"/perekaz {chips}{purpose}", reply_to=self.rng.choice([asked] * 4 + [None]))

    def confirm_a_gift(self, _):
        for offer in [m for m in self.chat.from_bot if "Кому переказати" in m.text and m.reply_to]:
            giver = self.chat.members.get(offer.reply_to.sender["id"])
            if offer.buttons and giver and not giver.gone:
                for _ in range(2):
                    giver.send_data(self.rng.choice(offer.buttons)["callback_data"], offer)

    def use_the_side_buttons(self, member):
        for label in ("Граю наступну", "Клич мене", "+5 хв", "Відмовитися", *ASIDES):
            if self.chat.showing(label) and self.rng.random() < 0.5:
                member.tap(label)

    def work_the_menu(self, _):
        """Mostly to undo what stops the games."""
        menus = [m for m in self.chat.from_bot[-4:] if re.search("Налашт|з нуля|Обирає", m.text)]
        if not (menus and (buttons := menus[-1].buttons)):
            self.admin.say("/nalashtuvannya", topic=self.rng.choice([None, *self.chat.topics]))
            return
        urgent = [b for b in buttons if re.match("✓ (Пауза|Лише)|Так, ", b["text"])]
        self.admin.send_data(self.rng.choice(urgent or buttons)["callback_data"], menus[-1])

    def rule(self, member):
        admin = self.rng.choice([self.admin] * 4 + [member])
        command = self.rng.choice(["/vyhnaty", "/vyhnaty назавжди", *["/povernuty"] * 3, None])
        if command:
            admin.say(command, reply_to=self.rng.choice([member.say("гей"), None]))
        elif board := scripted.live_board(self.chat):  # as if every game had «Дограти»
            tag = board.button("Автогра")["callback_data"].split(":")[1]
            admin.send_data(f"finish:{tag}", board, inaccessible=True)

    def recent_messages(self, member):
        for _ in range(self.rng.randint(1, 12)):
            member.say("бла")

    def tap_anything(self, member):
        for message in self.chat.from_bot[-6:]:
            self.buttons += [
                (b["callback_data"], message) for b in message.buttons if "callback_data" in b
            ]
        if showing := [m for m in self.chat.from_bot[-4:] if m.keyboard]:
            message = self.rng.choice(showing)
            member.send_data(self.rng.choice(message.buttons).get("callback_data", "?"), message)

    def tap_a_stale_button(self, member):
        if self.buttons:
            data, message = self.rng.choice(self.buttons)
            data = self.rng.choice([data] * 12 + RARE_BUTTONS)
            member.send_data(data, message, inaccessible=self.rng.random() < 0.3)

    whims = (
        *[type_a_command, tap_anything] * 2,
        ask_for_the_standings,
        add_a_word,
        give_chips,
        confirm_a_gift,
        work_the_menu,
        rule,
        recent_messages,
        use_the_side_buttons,
        tap_a_stale_button,
    )
