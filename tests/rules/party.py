"""A party on a bare table. Each move is made in the round of the player who makes it."""

from bot.rules.model import actions, events
from bot.rules.model.settings import GameMode
from bot.rules.model.views import Phase
from tests.rules.table import Table

EVERYONE = range(1, 41)
STAGES = [Phase.DRAWING, Phase.GUESSING, Phase.SHOW]


class Party(Table):
    hurries = False

    def __init__(self, size=5, **options):
        super().__init__(size, mode=GameMode.PARTY, **options)

    @property
    def phase(self):
        return self.game.phase

    @property
    def wave(self):
        """The latest wave's rounds, live or not."""
        return [round_ for round_ in self.game.rounds if round_.wave == self.game.party.wave]

    @property
    def route(self):
        return {round_.senders[0]: round_.receivers[0] for round_ in self.wave}

    def sent_by(self, user):
        return next(round_ for round_ in self.wave if user in round_.senders)

    def sent_to(self, user):
        return next(round_ for round_ in self.wave if user in round_.receivers)

    def notices(self, news):
        """Whom each is about, and where it went."""
        return [(notice.who.id, notice.to) for notice in self.all(events.Notice) if notice.news is news]

    @property
    def stories(self):
        """Those that the channel has been told in full, in order."""
        told = []
        for event in self.all(events.Slide | events.RoundTold):
            if isinstance(event, events.Slide):
                told += event.stories
            elif event.due and event.number == len(event.story.rounds):
                told.append(event.story)
        return told

    def shown(self):
        return [story.turn for story in self.stories]

    def story(self, turn):
        (story,) = (story for story in self.stories if story.turn == turn)
        return story

    def next_beat(self):
        super().time_out()

    def time_out(self):
        """To the end of the stage, which in a show is many beats away."""
        showing, wave = self.phase is Phase.SHOW, self.game.party.wave
        super().time_out()
        while showing and self.phase is Phase.SHOW and self.game.party.wave == wave:
            super().time_out()

    def play(self, kind, by, *details, **options):
        own = self.sent_to(by) if kind in (actions.Guess, actions.GiveUp) else self.sent_by(by)
        return self.do(kind(*details, by=by, round=own.key, **options))

    def send(self, *users):
        for user in users or self.game.must_act:
            self.draw(user)

    def use_canvas(self, *users):
        for user in users:
            self.do(actions.SaveDraft(user, self.sent_by(user).key, self.game.player(user).swapped))

    def find(self, *users):
        for user in users or self.game.must_act:
            round_ = self.sent_to(user)
            for message, finder in zip(round_.messages, round_.finders, strict=True):
                if finder is None:
                    self.guess(message.text, user)

    def give_up(self, *users):
        for user in users or self.game.must_act:
            self.play(actions.GiveUp, user)

    def reach(self, phase, missing=()):
        """Plays the wave on to a stage. All who are awaited draw, and guess right unless `missing`."""
        if self.phase is Phase.DRAWING and phase is not Phase.DRAWING:
            self.send()
        if self.phase is Phase.GUESSING and phase is Phase.SHOW:
            for user in self.game.must_act:
                (self.give_up if user in missing else self.find)(user)
        assert self.phase is phase
        return self

    def play_wave(self, missing=()):
        self.reach(Phase.SHOW, missing).time_out()
