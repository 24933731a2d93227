"""The whole state of a game. It is stored as JSON, so any change but a new default needs a migration."""

from operator import attrgetter

from msgspec import Struct

from bot.rules.model.cards import Message, Noise, Receiver
from bot.rules.model.safeguards import UnfitWords
from bot.rules.model.settings import Settings, Timers
from bot.rules.model.traits import TRAITS, Traits
from bot.rules.model.views import (
    BeatKind,
    Cause,
    Halt,
    Hindrance,
    Outcome,
    Person,
    Phase,
    Presence,
    is_computer,
    round_key,
)


def only_people(users: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([user for user in users if not is_computer(user)])


class Player(Struct, frozen=True, omit_defaults=True):
    person: Person
    presence: Presence = Presence.HERE
    first_turn: int = 0
    sheets: int = 0
    lapses: tuple[int, ...] = ()
    """The turns in which their own timer ran out, since they last did anything."""
    swapped: bool = False
    """They have used their one swap of a message."""


class Guessed(Struct, frozen=True, array_like=True, gc=False):
    id: int
    by: int
    text: str
    right: bool
    close: bool


class Typed(Struct, frozen=True, array_like=True, gc=False):
    """Words as they were typed. They reach others only through `WordGate`."""

    by: Person
    text: str


class SealedGuess(Struct, frozen=True, array_like=True, gc=False):
    by: Person
    text: str
    right: bool


class Arrival(Struct, frozen=True, array_like=True, gc=False):
    """A picture that has reached the bot, noted before it is downloaded."""

    id: int
    at: float
    url: str | None
    pending: bool = True
    tries: int = 0


class Side(Struct, frozen=True, array_like=True, gc=False):
    """A won sketch was handed to this player for side guesses."""

    by: int
    found: tuple[bool, ...]
    put_away: bool = False


class Clap(Struct, frozen=True, array_like=True, gc=False):
    by: int
    guess: int | None
    """The id of the guess that it is for, or None for the sketch."""


class Round(Struct, frozen=True, omit_defaults=True):
    turn: int
    number: int
    senders: tuple[int, ...]
    messages: tuple[Message, ...]
    noise: Noise | None
    card: Receiver
    finders: tuple[int | None, ...]
    """For each message, who named it."""
    illustrator: int | None = None
    receivers: tuple[int, ...] = ()
    talk: tuple[Typed, ...] = ()
    arrivals: tuple[Arrival, ...] = ()
    sent: bool = False
    hidden: bool = False
    """The glimpse is over."""
    taken_down: bool = False
    guesses: tuple[Guessed, ...] = ()
    gave_up: tuple[int, ...] = ()
    sealed: tuple[SealedGuess, ...] = ()
    outcome: Outcome | None = None
    cut_short: bool = False
    """The game ended first, or the receivers left or could not see. That is nobody's miss."""
    ended: float = 0.0
    wave: int = 0
    """Counted from 1, and 0 in a mode without waves."""
    counted: tuple[Typed, ...] = ()
    sketch: int = 0
    """The id of the arrival that became its sketch."""
    after: Cause | None = None
    """In a tabletop round 2, what ended round 1, if that has no post of its own."""
    told_on: int = 0
    """The number of the live post that reports `after`."""
    aims: tuple[int, ...] = ()
    """For each guess by a computer, the number of words of the message that it was meant for."""
    unseen: bool = False
    """The computers among its receivers could not look at the sketch."""
    drawing_left: float | None = None
    """While an upload can be taken back, the seconds that its illustrator would go on with."""
    taken_back: bool = False
    on_canvas: bool = False
    """Its illustrator has drawn on the canvas. Only a mode with a last call notes this."""
    more_wrong: int = 0
    """How many different wrong guesses were left out of the best ones. It is set when the round ends."""
    reopened: bool = False
    """Its illustrator has gone back to the canvas after sending."""
    drawn_after: int = 0
    """The id of the latest picture that had arrived when the canvas was last drawn on."""
    reporters: tuple[int, ...] = ()
    """Who has reported its sketch. It stays hidden from them."""
    holders: tuple[int, ...] = ()
    """The reporters who keep it from everyone else too, until they are overruled."""
    reviewer: int = 0
    """The dealer whom a report showed this private sketch. Its round 2 does not go to them."""
    let_through: bool = False
    """No further report holds it back."""
    fresh_paper: bool = False
    """In round 2, its sketch was made without the first, which could not be shown at the time."""
    void: bool = False
    most_guesses: int | None = None
    """How many guesses each message gets, where the mode limits them."""
    origin: str = ""
    """The id of its sketch in the daily's pool, if it is from there."""
    sides: tuple[Side, ...] = ()
    side_guesses: tuple[Guessed, ...] = ()
    applause: tuple[Clap, ...] = ()

    @property
    def contains_first(self) -> bool:
        """Whether it has a sketch in which round 1's can be seen."""
        return self.number == 2 and self.sent and not (self.fresh_paper or self.taken_down)

    @property
    def canvas_goes(self) -> bool:
        """Whether the canvas is newer than any sketch that is sent, and so is sent when the time is up."""
        arrived = [arrival.id for arrival in self.arrivals]
        since = arrived.index(self.sketch) if self.sketch in arrived else 0
        return not self.sent or self.drawn_after in arrived[since:]

    @property
    def is_drawn_on(self) -> bool:
        """Whether the drawing waits for it."""
        return self.reopened or self.canvas_goes

    @property
    def key(self) -> int:
        return round_key(self.turn, self.number)

    @property
    def found(self) -> bool:
        return None not in self.finders

    @property
    def artists(self) -> tuple[int, ...]:
        """The senders who may draw. Computers leave the pencil to a person."""
        return only_people(self.senders) or self.senders

    @property
    def guessers(self) -> tuple[int, ...]:
        """The receivers who could still guess."""
        if self.found or self.guesses_left == 0:
            return ()
        return tuple(user for user in self.receivers if user not in self.gave_up)

    @property
    def pending(self) -> tuple[Arrival, ...]:
        return tuple(arrival for arrival in self.arrivals if arrival.pending)

    @property
    def guesses_left(self) -> int | None:
        most = self.most_guesses or (self.noise and self.noise.guesses)
        return most * len(self.messages) - len(self.guesses) if most else None


class Timer(Struct, frozen=True):
    serial: int
    length: float
    left: float
    """The seconds that it runs for once it is started. After a pause this is less than `length`."""
    deadline: float | None = None
    """None until its post is on screen, and during a pause."""
    warned: bool = False
    cue: float | None = None
    """`Mode.cue` is called when this many seconds are left."""
    paper: bool = False
    """It has the extra time for drawing without the canvas."""


class LivePosts(Struct, frozen=True, omit_defaults=True):
    """Which posts show the running timer, so that they can be edited or closed."""

    channel: int = 0
    """The number of the channel's live post."""
    reposted: int = 0
    """The number of the latest post that was made because someone asked for it again."""
    holders: tuple[int, ...] = ()
    """The players who have a live hand in their DMs."""
    drift: float = 0.0
    """In a game by post, the seconds that outages have added to the deadline since the post was written."""


class Beat(Struct, frozen=True, array_like=True, gc=False):
    """A step of a show."""

    kind: BeatKind
    seconds: float
    round: int = 0
    guesses: tuple[int, ...] = ()
    """The ids of the wrong guesses that it tells, in order."""


class Party(Struct, frozen=True, omit_defaults=True):
    """The state of a party, apart from its rounds. Turns are named by their numbers."""

    wave: int = 0
    waiting: tuple[int, ...] = ()
    """The turns whose round 1 was missed. They are secret until their round 2 is over."""
    unshown: tuple[int, ...] = ()
    """The turns that are over, and go into the next show."""
    slides: tuple[tuple[int, ...], ...] = ()
    """The turns of the latest show in order: each staged turn alone, and then the others in galleries."""
    told: int = 0
    """How many of the slides are fully told. The score card counts as one more."""
    beats: tuple[Beat, ...] = ()
    """Those of the show that is on. A show that was stored by version 11 or earlier has none."""
    at: int = 0
    held: bool = False
    on_post: tuple[int, int, bool, bool] | None = None
    """The show's latest live post: its number, its round, and whether it says due and held."""
    staged: tuple[int, ...] = ()
    """The artist of each sketch that a show has staged, so that others get their turn."""

    @property
    def beat(self) -> Beat:
        """The one that is on."""
        if self.beats:
            return self.beats[self.at]
        return Beat(BeatKind.SCORES if self.told > len(self.slides) else BeatKind.REST, 0)

    def has_begun(self, key: int) -> bool:
        """Whether the show that is on has come to this round."""
        return any(beat.round == key for beat in self.beats[: self.at + 1])

    @property
    def untold(self) -> tuple[int, ...]:
        return tuple(turn for slide in self.slides[self.told :] for turn in slide)


class Reckoning(Struct, frozen=True):
    """A sketch of the daily's pool, with all its receivers in one round."""

    round: Round
    found_by: tuple[int, ...]
    applause: int
    open: bool
    """More receivers may come."""
    passed_to: int | None = None
    """Who draws its round 2."""


class Doodle(Struct, frozen=True):
    by: Person
    message: Message
    noise: Noise | None


class Visit(Struct, frozen=True, omit_defaults=True):
    """The state of a visit of the daily, apart from its rounds."""

    day: int = 0
    season: int = 0
    ends: float = 0.0
    """When its day ends."""
    streak: int = 0
    feedback: tuple[tuple[Reckoning, ...], ...] = ()
    """For each of the visitor's turns that has news, the sketches of it that they may see."""
    doodles: tuple[Doodle, ...] = ()
    """What stands in for people's sketches, if there are too few."""
    applauded: tuple[int, ...] = ()
    """The keys of the rounds."""
    moved: float = 0.0
    """When the visitor last took a step."""
    first: bool = False
    """They have never visited before."""
    guessed: tuple[Message, ...] = ()
    """The server's cards that other visitors' guesses name. The word gate lets those through."""


class Run(Struct, frozen=True, omit_defaults=True):
    """The state of a practice, apart from its rounds."""

    scored: bool = False
    """It has lives and a score."""
    chosen: bool = False
    """The player has chosen its one NOISE card."""
    best: int = 0
    """The player's best score before it."""


class Game(Struct, frozen=True):
    id: str
    guild: int
    channel: int
    seed: int
    settings: Settings
    canvas: bool
    dealer: Person
    """Who holds the dealer's powers now."""
    opener: int
    """Who opened the lobby. Once the game has started, this is who was the dealer at the start."""
    players: tuple[Player, ...]
    """Clockwise, so "left" is the next one."""
    messages: tuple[Message, ...]
    """What is left of the MESSAGE deck, top first."""
    noise: tuple[Noise, ...]
    noise_pile: tuple[int, ...] = ()
    receiver_pile: tuple[Receiver, ...] = ()
    shuffles: int = 0
    phase: Phase = Phase.LOBBY
    rounds: tuple[Round, ...] = ()
    first_sender: int | None = None
    """Who was up next in the game that this is the rematch of."""
    places: int = 1
    """How far to the left of the last turn's sender the next turn goes."""
    timer: Timer | None = None
    halt: Halt | None = None
    halted_at: float = 0.0
    idle_until: float | None = None
    """The deadline of a lobby or a pause."""
    time_limit: float | None = None
    serial: int = 0
    """A counter that numbers the timers and the posts that show them."""
    posts: LivePosts = LivePosts()
    kicked: tuple[int, ...] = ()
    forgotten: tuple[int, ...] = ()
    """Who has asked that no result of theirs be kept."""
    party: Party = Party()
    doodles: tuple[Message, ...] = ()
    """What computers are dealt from, top first. Any that are also in `messages` are at its bottom."""
    hindrance: Hindrance | None = None
    offer: str | None = None
    """The language that the lobby offers to switch to."""
    unfit: UnfitWords = UnfitWords()
    """The server's choice, which the game's table keeps up to date."""
    withheld: tuple[str, ...] = ()
    """The guesses of the posts that the server's AutoMod has refused."""
    overruled: tuple[int, ...] = ()
    """Reporters, once for each sketch that was let through against them."""
    visit: Visit = Visit()
    guests: tuple[Person, ...] = ()
    """Those whose sketches or guesses it holds, although they have no seat."""
    run: Run = Run()

    @property
    def traits(self) -> Traits:
        return TRAITS[self.settings.mode]

    @property
    def timers(self) -> Timers:
        return self.traits.timers[self.settings.pace]

    @property
    def turn(self) -> int:
        """The number of the latest turn that has been dealt."""
        return max(map(attrgetter("turn"), self.rounds), default=0)

    @property
    def cycle(self) -> int:
        """The number of the latest turn or wave. Joining and being away are counted in these."""
        return self.cycle_of(self.rounds[-1]) if self.rounds else 0

    def cycle_of(self, round_: Round) -> int:
        return round_.wave if self.traits.in_waves else round_.turn

    @property
    def turns(self) -> range:
        return range(1, self.turn + 1)

    @property
    def live(self) -> tuple[Round, ...]:
        """The rounds that are being played. They share the phase and the timer."""
        return tuple([round_ for round_ in self.rounds if round_.outcome is None])

    @property
    def every_round(self) -> tuple[Round, ...]:
        """Its own rounds, and those that a visit's feedback tells of."""
        return (*self.rounds, *(each.round for turn in self.visit.feedback for each in turn))

    def round(self, key: int) -> Round:
        """Raises `LookupError`."""
        for round_ in reversed(self.rounds):
            if round_.key == key:
                return round_
        raise LookupError(key)

    def key_for(self, user: int, *, sending: bool) -> int:
        """The key of a player's own live round, or else of the latest round. It is 0 in the lobby."""
        own = [round_ for round_ in self.live if user in (round_.senders if sending else round_.receivers)]
        return (own or self.rounds)[-1].key if self.rounds else 0

    def rounds_of(self, turn: int) -> tuple[Round, ...]:
        return tuple(round_ for round_ in self.rounds if round_.turn == turn)

    def player(self, user: int) -> Player | None:
        return next((player for player in self.players if player.person.id == user), None)

    def seat(self, user: int) -> int:
        return [player.person.id for player in self.players].index(user)

    def person(self, user: int) -> Person:
        player = self.player(user)
        return player.person if player else next((who for who in self.guests if who.id == user), self.dealer)

    def is_here(self, user: int) -> bool:
        player = self.player(user)
        return player is not None and player.presence is Presence.HERE

    def here(self, users: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(user for user in users if self.is_here(user))

    def at_table(self, user: int) -> bool:
        player = self.player(user)
        return player.presence is not Presence.LEFT if player else user == self.dealer.id

    def awaited(self, round_: Round) -> tuple[int, ...]:
        """Whose move it is in a live round."""
        if self.phase is Phase.GUESSING:
            return self.here(round_.guessers)
        if round_.illustrator is None:
            return self.here(round_.artists)
        if not round_.sent:
            return (round_.illustrator,)
        return self.here((round_.illustrator,)) if round_.is_drawn_on else ()

    @property
    def must_act(self) -> tuple[int, ...]:
        return tuple(user for round_ in self.live for user in self.awaited(round_))

    @property
    def cards(self) -> tuple[Message, ...]:
        """Every MESSAGE card that it holds or has played."""
        played = (round_.messages[-1] for round_ in self.every_round)
        return (*self.messages, *self.doodles, *self.visit.guessed, *played)

    @property
    def computers(self) -> tuple[Person, ...]:
        return tuple([player.person for player in self.players if player.person.computer])

    @property
    def attended(self) -> bool:
        """Whether any person is there, if only to deal."""
        return self.only_deals(self.dealer.id) or any(
            player.presence is Presence.HERE and not player.person.computer for player in self.players
        )

    def nobody_saw(self, round_: Round) -> bool:
        """Whether only computers are there to receive it, and they could not look."""
        return round_.unseen and not only_people(self.here(round_.receivers))

    def only_deals(self, user: int) -> bool:
        return user == self.dealer.id and self.player(user) is None

    def sees_hand(self, user: int, round_: Round) -> bool:
        return round_.outcome is None and (user in self.here(round_.senders) or self.only_deals(user))
