"""A game on a bare table: the pure rules, a clock that is a number, and decks that can be stacked."""

from itertools import count

import pytest
from msgspec.structs import replace

from bot.decks.noise import noise_cards
from bot.rules.apply import apply, open_lobby
from bot.rules.model import actions
from bot.rules.model.cards import Message, Receiver
from bot.rules.model.computers import COMPUTERS
from bot.rules.model.plans import Plan
from bot.rules.model.refusals import Refusal
from bot.rules.model.settings import Settings
from bot.rules.model.views import Person, Phase
from bot.rules.play import deadlines
from bot.rules.play.scoring import score_card, seat_of
from bot.rules.play.withholding import may_show

DECK = [Message(f"thing {number}") for number in range(100, 300)]
DOODLES = DECK[::4]
TEACHER = 99


def person(user):
    """Computers are numbered from -1."""
    return COMPUTERS[-user - 1] if user < 0 else Person(user, f"Player {user}", f"player{user}")


class Table:
    """Players are numbered from 1 in seat order, and 1 deals."""

    hurries = True
    """The breather after a reveal is skipped."""

    def __init__(
        self,
        size=5,
        *,
        cards=(),
        noise=(),
        deck=DECK,
        doodles=DOODLES,
        canvas=True,
        seed=1,
        plan=None,
        **settings,
    ):
        chosen = Settings(**settings)
        dealer = person(1 if chosen.dealer_plays else TEACHER)
        plan = plan or Plan(dealer, tuple(map(person, range(1, size + 1))), chosen)
        self.now = 1000.0
        self.ids = count(1)
        self.game, self.events = open_lobby(
            plan,
            id="g",
            guild=1,
            channel=1,
            opener=plan.dealer.id,
            seed=seed,
            messages=deck,
            noise=[noise_cards()[key] for key in noise],
            canvas=canvas,
            doodles=doodles,
            now=self.now,
        )
        self.game = replace(self.game, receiver_pile=tuple(cards))

    @classmethod
    def started(cls, size=5, *cards, **options):
        """The RECEIVER cards come up as given, and after those it is always "On your left"."""
        table = cls(size, cards=(*cards, *[Receiver.LEFT] * 60), **options)
        table.power(actions.Start)
        return table

    @property
    def round(self):
        return self.game.rounds[-1]

    @property
    def sender(self):
        return self.round.illustrator

    @property
    def time_left(self):
        return self.game.timer.deadline - self.now

    def seat(self, user):
        return seat_of(self.game, user)

    def winners(self):
        return [winner.id for winner in score_card(self.game).winners]

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind):
        return next(event for event in reversed(self.events) if isinstance(event, kind))

    def do(self, action, *, deliver=True):
        """With `deliver`, the posts are on screen at once, which turns the timer."""
        self.game, told = apply(self.game, action, self.now)
        self.events += told
        timer = self.game.timer
        if deliver and timer and timer.deadline is None and not self.game.halt:
            self.do(actions.TurnTimer(timer.serial, self.now + timer.left))
        if self.hurries and self.game.phase is Phase.SHOW and not self.game.halt:
            told += self.do(actions.Skip(by=person(0), moderator=True), deliver=deliver)
        return told

    def refuses(self, move, *arguments, **options):
        before = self.game
        with pytest.raises(Refusal) as refused:
            move(*arguments, **options)
        assert self.game == before
        return refused.value.reason

    def power(self, kind, *details, by=None, moderator=False):
        return self.do(kind(*details, by=person(by or self.game.dealer.id), moderator=moderator))

    def play(self, kind, by, *details, **options):
        return self.do(kind(*details, by=by, round=self.round.key, **options))

    def join(self, user):
        self.do(actions.Join(person(user)))

    def leave(self, *users):
        for user in users:
            self.do(actions.Leave(user))

    def wait(self, seconds):
        until = self.now + seconds
        while (alarm := deadlines.next_alarm(self.game)) is not None and alarm <= until:
            self.now = max(self.now, alarm)
            self.do(actions.Tick())
        self.now = until

    def time_out(self):
        self.wait(deadlines.expiry(self.game) - self.now)

    def arrive(self, by=None, url=None):
        picture = next(self.ids)
        self.play(actions.SketchArrives, by or self.sender, picture, url)
        return picture

    def draw(self, by=None, url=None):
        by = by or self.sender
        own = self.game.round(self.game.key_for(by, sending=True))
        on_first = own.number == 2 and may_show(self.game, own.key - 1, by)
        self.play(actions.SketchReady, by, self.arrive(by, url), on_first)

    def guess(self, text, by=None, **options):
        by = by or self.game.here(self.round.receivers)[0]
        return self.play(actions.Guess, by, next(self.ids), text, **options)[0]

    def name_all(self):
        for message, finder in zip(self.round.messages, self.round.finders, strict=True):
            if finder is None:
                self.guess(message.text)

    def succeed(self):
        self.draw()
        self.name_all()

    def miss(self):
        self.draw()
        for receiver in self.game.here(self.round.receivers):
            self.play(actions.GiveUp, receiver)

    def skip_until(self, sender):
        while self.sender != sender:
            self.power(actions.Skip)

    @property
    def over(self):
        return self.game.phase is Phase.OVER
