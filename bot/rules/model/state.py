"""The whole state of a game. It is stored as JSON, so any change but a new default needs a migration."""

from functools import cached_property

from msgspec import Struct

from bot.rules.model.cards import Message, Noise, Receiver
from bot.rules.model.mode_state import Party, Run, Visit
from bot.rules.model.round_state import Round, only_people
from bot.rules.model.safeguards import UnfitWords
from bot.rules.model.settings import PAPER_SECONDS, Settings, Timers
from bot.rules.model.traits import TRAITS, Traits
from bot.rules.model.views import Halt, Hindrance, Person, Phase, Presence, turn_and_number


class Player(Struct, frozen=True, omit_defaults=True):
    person: Person
    presence: Presence = Presence.HERE
    first_turn: int = 0
    sheets: int = 0
    lapses: tuple[int, ...] = ()
    """The turns in which their own timer ran out, since they last did anything."""
    swapped: bool = False
    """They have used their one swap of a message."""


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


class Game(Struct, frozen=True, dict=True):
    """Every seat's view is built from the same game, so what they all ask of it is worked out once."""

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
    def time_for_paper(self) -> int:
        """The seconds that are added to a drawing's timer."""
        return 0 if self.canvas else PAPER_SECONDS

    @property
    def is_visit(self) -> bool:
        return self.visit.day > 0

    @property
    def is_edition(self) -> bool:
        """Whether it only carries a post of the daily. It has a visit's settings, and no visitor."""
        return self.traits.daily and not self.is_visit

    @cached_property
    def turn(self) -> int:
        """The number of the latest turn that has been dealt."""
        return max(self._rounds_by_turn, default=0)

    @property
    def cycle(self) -> int:
        """The number of the latest turn or wave. Joining and being away are counted in these."""
        return self.cycle_of(self.rounds[-1]) if self.rounds else 0

    def cycle_of(self, round_: Round) -> int:
        return round_.wave if self.traits.in_waves else round_.turn

    @property
    def turns(self) -> range:
        return range(1, self.turn + 1)

    @cached_property
    def live(self) -> tuple[Round, ...]:
        """The rounds that are being played. They share the phase and the timer."""
        return tuple([round_ for round_ in self.rounds if round_.outcome is None])

    @property
    def every_round(self) -> tuple[Round, ...]:
        """Its own rounds, and those that a visit's feedback tells of."""
        return (*self.rounds, *(each.round for turn in self.visit.feedback for each in turn))

    def round(self, key: int) -> Round:
        """Raises `LookupError`."""
        if round_ := self.find_round(key):
            return round_
        raise LookupError(key)

    def find_round(self, key: int) -> Round | None:
        turn, number = turn_and_number(key)
        for round_ in self.rounds_of(turn):
            if round_.number == number:
                return round_
        return None

    def key_for(self, user: int, *, sending: bool) -> int:
        """The key of a player's own live round, or else of the latest round. It is 0 in the lobby."""
        own = [round_ for round_ in self.live if user in (round_.senders if sending else round_.receivers)]
        return (own or self.rounds)[-1].key if self.rounds else 0

    def rounds_of(self, turn: int) -> tuple[Round, ...]:
        return self._rounds_by_turn.get(turn, ())

    @cached_property
    def _rounds_by_turn(self) -> dict[int, tuple[Round, ...]]:
        turns: dict[int, tuple[Round, ...]] = {}
        for round_ in self.rounds:
            turns[round_.turn] = (*turns.get(round_.turn, ()), round_)
        return turns

    @cached_property
    def _seats(self) -> dict[int, int]:
        return {player.person.id: seat for seat, player in enumerate(self.players)}

    def player(self, user: int) -> Player | None:
        return self.players[self._seats[user]] if user in self._seats else None

    def seat(self, user: int) -> int:
        return self._seats[user]

    @property
    def seated(self) -> tuple[int, ...]:
        """Clockwise, also those who are away or have left."""
        return tuple(self._seats)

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

    @cached_property
    def must_act(self) -> tuple[int, ...]:
        return tuple(user for round_ in self.live for user in self.awaited(round_))

    @property
    def cards(self) -> tuple[Message, ...]:
        """Every MESSAGE card that it holds or has played."""
        played = (round_.messages[-1] for round_ in self.every_round)
        return (*self.messages, *self.doodles, *self.visit.guessed, *played)

    @cached_property
    def languages(self) -> tuple[str, ...]:
        """The table's language, and those of the cards that have been dealt."""
        spoken = {self.settings.language, *(round_.messages[-1].language for round_ in self.every_round)}
        return tuple(sorted(filter(None, spoken)))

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

    def is_being_shown(self, round_: Round) -> bool:
        """Whether a show has begun to tell it."""
        begun = self.party.beats[: self.party.at + 1]
        return any(beat.round == round_.key for beat in begun)

    def only_deals(self, user: int) -> bool:
        return user == self.dealer.id and self.player(user) is None

    def dealt_from_outside(self, user: int, round_: Round) -> bool:
        """Whether they saw a round's hand as a dealer without a seat, also if they have since taken one."""
        player = self.player(user)
        return user == self.opener and (player is None or player.first_turn > self.cycle_of(round_))

    def sees_hand(self, user: int, round_: Round) -> bool:
        holds_it = user in round_.senders and self.is_here(user)
        return round_.outcome is None and (holds_it or self.only_deals(user))
