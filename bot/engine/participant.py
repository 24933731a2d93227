"""One person at one table: all that a cog may see of a game, and do to it."""

from typing import NamedTuple

from bot.engine.sketches import time_up
from bot.engine.table import Table
from bot.rules.model import actions
from bot.rules.model.events import CHANNEL, Applauded, HandDealt, Judged, SketchShown
from bot.rules.model.incoming import Incoming
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.views import (
    AllHands,
    Fit,
    Hand,
    Person,
    Phase,
    PlayerView,
    RoundView,
    Said,
    ScoreCard,
    Spelling,
    Watch,
)
from bot.rules.modes import mode_of, party_sides, party_view
from bot.rules.play import checks, powers, visibility, withholding
from bot.rules.play.scoring import score_card
from bot.rules.play.word_gate import WordGate


class HeldHand(NamedTuple):
    dealt: HandDealt
    talk: tuple[Said, ...]


class Participant:
    """The person need not have a seat. Any method may raise `Refusal`.

    A `key` names a round, as a button does. Without one, the person's current round is meant.
    """

    def __init__(self, table: Table, who: Person) -> None:
        self._who = who
        self.place = table.place
        self._table = table
        self._limits = table.services.limits

    @property
    def who(self) -> Person:
        """The person, under the name that they have at this table if they are at it."""
        game, user = self._table.game, self._who.id
        return game.person(user) if game.at_table(user) else self._who

    @property
    def view(self) -> PlayerView:
        return visibility.player_view(self._table.game, self.who.id)

    @property
    def spelling(self) -> Spelling:
        return visibility.spelling(self._table.game.cards)

    def scores(self) -> ScoreCard:
        require(self._table.game.rounds, Reason.NOT_STARTED)
        return score_card(self._table.game)

    def throttle(self) -> None:
        """Call this before any request that makes the bot post or draw."""
        self._table.throttle(self._limits.requests, self.who.id)

    # The table

    async def act(self, action: actions.Action) -> None:
        await self._table.act(action)

    def check_power(self, action: actions.Power) -> None:
        powers.check_power(self._table.game, action)

    async def repost(self) -> None:
        self._table.throttle(self._limits.reposts)
        self.throttle()
        await self._table.act(actions.Repost(self.who.id))

    async def skip(self, action: actions.Skip) -> bool:
        """Returns whether a draft was sent instead. This can outlast Discord's wait for an answer."""
        return await time_up.skip(self._table, action)

    # Sending

    def hand(self, key: int | None = None) -> HeldHand | SketchShown | Watch | AllHands:
        """What **My cards** shows them. With no round named, the mode decides."""
        game, user = self._table.game, self.who.id
        held: HandDealt | SketchShown | Watch | AllHands
        if key:
            held = visibility.cards_in(game, checks.check_round(game, key), user)
        else:
            require(game.phase is not Phase.LOBBY, Reason.NOT_STARTED)
            require(user not in game.kicked, Reason.KICKED)
            held = mode_of(game.settings).my_cards(game, user)
        if isinstance(held, HandDealt | SketchShown):
            self._table.outbox.has_cards(user)
        return HeldHand(held, self._talk(held.hand.round.key)) if isinstance(held, HandDealt) else held

    @property
    def has_sent(self) -> bool:
        """Whether they have sent their sketch while others still draw."""
        game = self._table.game
        return game.phase is Phase.DRAWING and any(r.sent and self.who.id in r.senders for r in game.live)

    @property
    def game_is_over(self) -> bool:
        return self._table.game.phase is Phase.OVER

    def may_see(self, key: int) -> bool:
        return withholding.may_show(self._table.game, key, self.who.id)

    async def report(self, key: int) -> bool:
        """Returns whether the sketch is held back from everyone, and not just hidden from them."""
        self.throttle()
        await self._table.act(actions.Report(self.who, by=self.who.id, round=key))
        return not withholding.may_show(self._table.game, key)

    def huddle(self) -> Hand | None:
        """The cards of the group that they may talk to."""
        game, user = self._table.game, self.who.id
        hands = (visibility.hand(game, r, user) for r in game.live if checks.may_talk(game, r, user))
        return next(hands, None)

    def check_talking(self, key: int) -> None:
        checks.check_talking(self._table.game, self.who.id, key)

    async def talk(self, key: int, text: str) -> tuple[Said, ...]:
        """Returns the talk so far."""
        self.throttle()
        await self._table.act(actions.Talk(text, by=self.who.id, round=key))
        return self._talk(key)

    def _talk(self, key: int) -> tuple[Said, ...]:
        return visibility.talk(self._table.game, self._table.game.round(key))

    def watch(self, key: int) -> Watch:
        game = self._table.game
        return visibility.watch(game, checks.check_guessing(game, key), self.who.id)

    def counting(self, key: int) -> Watch:
        game = self._table.game
        return visibility.watch(game, checks.check_counting(game, self.who.id, key), self.who.id)

    # Guessing

    def guess_form(self, key: int) -> tuple[int, bool]:
        """The round that they would guess at, and whether as an onlooker. Refuses if they may not."""
        game, user, sealed = self._table.game, self.who.id, not self._receives()
        check = checks.check_onlooker if sealed else checks.check_receiver
        return check(game, user, key or game.key_for(user, sending=False)).key, sealed

    def close_guess(self, key: int) -> str | None:
        """The latest of their own guesses that was close."""
        guesses = self._table.game.round(key).guesses
        return next((g.text for g in reversed(guesses) if g.by == self.who.id and g.close), None)

    def repeatable(self, text: str) -> Fit | None:
        """What they typed, if the bot may repeat it to the table."""
        return WordGate(self._table.game).passed(text)

    def live_post(self, *, direct: bool) -> int:
        """The id of the post that they act on, in their DMs or in the channel. 0 if there is none."""
        post = self._table.outbox.live_post(self.who.id if direct else CHANNEL)
        return post.message if post else 0

    @property
    def guesses_alone(self) -> bool:
        """Whether a private sketch waits for their guess. If so, a DM from them is a guess."""
        game = self._table.game
        return game.traits.private_sketches and game.phase is Phase.GUESSING and self.who.id in game.must_act

    async def guess(
        self, source: int, text: str, key: int | None = None, *, replayed: bool = False
    ) -> Judged | None:
        """Returns None for a sealed guess. `source` is the id of its message, so a repeat is ignored."""
        user, key = self.who.id, key or self._table.game.key_for(self.who.id, sending=False)
        if not replayed:
            self._table.throttle(self._limits.guesses, user)
        if self._receives():
            return await self._judge(actions.Guess(source, text, by=user, round=key))
        await self._table.act(actions.Seal(self.who, text, by=user, round=key))
        return None

    async def chat(self, source: int, text: str, *, replayed: bool = False) -> Judged | None:
        """Judge a line typed in the channel. Returns None for mere chat, and refuses a player only once."""
        game, user = self._table.game, self.who.id
        if game.phase is not Phase.GUESSING or not text or user not in game.must_act:
            return None
        key = game.key_for(user, sending=False)
        if game.halt:
            first = self._limits.reminders.allows(user, game.id, key, game.halted_at)
            require(not first, Reason.TYPED_IN_A_PAUSE)
            return None
        if not replayed:  # messages read from history arrive together, but are not a flood
            self._table.throttle(self._limits.guesses, user)
        try:
            return await self._judge(actions.Guess(source, text, typed=True, by=user, round=key))
        except Refusal as refusal:
            unaware = refusal.reason is Reason.TYPING_OFF and self._limits.reminders.allows(
                user, game.id, key
            )
            if unaware or refusal.reason is Reason.NOT_SAVED:
                raise
            return None

    async def give_up(self, key: int) -> RoundView:
        await self._table.act(actions.GiveUp(by=self.who.id, round=key))
        return visibility.round_view(self._table.game, self._table.game.round(key))

    # A party's side guesses, applause and show

    def side(self) -> Incoming | None:
        """The won sketch that they hold for side guesses."""
        party_sides.check_done(self._table.game, self.who.id)
        return party_view.side(self._table.game, self.who.id)

    def check_side(self, key: int) -> None:
        party_sides.check_open(self._table.game, self.who.id, key)

    async def side_guess(self, source: int, text: str, key: int) -> Judged:
        self._table.throttle(self._limits.guesses, self.who.id)
        return await self._judge(actions.SideGuess(source, text, by=self.who.id, round=key))

    async def applaud(self, key: int, guess: int | None = None) -> Applauded:
        self._table.throttle(self._limits.applause, self.who.id)
        applauded, *_ = await self._table.act(actions.Applaud(guess, by=self.who.id, round=key))
        assert isinstance(applauded, Applauded)
        return applauded

    async def steer(self, action: actions.Steer) -> float | None:
        """Returns the deadline of a hold that no post in the channel shows."""
        self.check_power(action)
        self._table.throttle(self._limits.steps)
        await self._table.act(action)
        party, timer = self._table.game.party, self._table.game.timer
        return timer.deadline if timer and party.held and not party.beat.round else None

    def _receives(self) -> bool:
        game = self._table.game
        return any(self.who.id in game.here(round_.receivers) for round_ in game.live)

    async def _judge(self, guess: actions.Guess | actions.SideGuess) -> Judged:
        judged, *_ = await self._table.act(guess)
        assert isinstance(judged, Judged)
        return judged
