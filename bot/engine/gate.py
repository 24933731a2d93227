"""The gate for people: the bot does nothing for a member that they could not do in the channel themselves.

A table passes every action through its gate. Whoever an action names as `by` or `who` is the one acting, so
a new kind of action is guarded without being listed here.
"""

import asyncio
import math
from collections.abc import Callable

from bot.engine.members import FRESH_TO_LOOK, FRESH_TO_MOVE, wait_for
from bot.engine.presenter import Access, Place
from bot.engine.services import Services
from bot.rules.model import actions
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.round_state import only_people
from bot.rules.model.state import Game
from bot.rules.model.views import Person, Presence
from bot.rules.play.removals import has_taken_part

LOOK_AHEAD = FRESH_TO_MOVE / 2

_ALWAYS_ALLOWED = actions.Leave | actions.Forget
_UNSEEN = actions.SaveDraft | actions.DrawOn | actions.KeepSketch | actions.Swap


class Gate:
    def __init__(self, game: Callable[[], Game], services: Services) -> None:
        self._game = game
        self._members = services.members
        self._clock = services.clock
        self._looked_ahead = -math.inf
        self._holding: set[asyncio.Event] = set()

    async def wait(self, action: actions.Action) -> None:
        """Call this before taking the lock. It looks the actor up if the news of them is old.

        A move that nobody else sees yet does not wait for the answer.
        """
        user = _actor(action)
        if user is None or _moderates(action):
            return
        unseen = isinstance(action, _UNSEEN)
        answered = self._look_up(user, FRESH_TO_LOOK if unseen else FRESH_TO_MOVE)
        # A picture's arrival only starts the lookup, which runs while the picture is read.
        if answered is None or unseen or isinstance(action, actions.SketchArrives):
            return
        self._holding.add(passed := asyncio.Event())
        try:
            await wait_for(answered)
        finally:
            self._holding.remove(passed)
            passed.set()

    async def let_through(self) -> None:
        """Wait for the moves that are held here now. They reach the lock before the caller does."""
        for passed in list(self._holding):
            await passed.wait()

    def check(self, action: actions.Action) -> None:
        """Raises `Refusal`."""
        game, user = self._game(), _actor(action)
        if user is None:
            return
        if _moderates(action):
            self._members.check_not_blocked(game.guild, user)
            return
        self.check_member(user, to_draw=isinstance(action, actions.Join))
        if _is_upload(game, action):
            self.check_upload(user)

    def check_member(self, user: int, *, to_draw: bool = False) -> None:
        game = self._game()
        self._members.check_may_write(Place.of(game), user)
        if to_draw and not game.canvas:
            self.check_upload(user)

    def check_upload(self, user: int) -> None:
        game = self._game()
        if why := self._members.why_no_uploads(Place.of(game), user):
            raise Refusal(why if game.canvas else Reason.NO_WAY_TO_DRAW)

    async def may_look(self, user: int) -> bool:
        """Whether a link of theirs shows anything."""
        self._look_up(user, FRESH_TO_LOOK)
        return await self._members.may_look(Place.of(self._game()), user)

    def due(self, user: int) -> actions.Action | None:
        """The action that takes a member out of the game, if they are in it and may not be."""
        game = self._game()
        access = self._members.access(Place.of(game), user)
        if access is Access.BARRED and has_taken_part(game, user) and user not in game.kicked:
            return actions.Expel(user)
        # Nobody waits for the player of a game for one, so it is enough that their moves are refused.
        if (
            access < Access.NO_FILES
            and not game.traits.alone
            and (game.is_here(user) or game.only_deals(user))
        ):
            return actions.SendAway(user)
        return None

    def _look_up(self, user: int, older_than: float) -> asyncio.Event | None:
        game, now = self._game(), self._clock.now()
        place, rush = Place.of(game), game.traits.in_waves  # there, everyone moves at about the same time
        ahead = rush and not 0 <= now - self._looked_ahead < LOOK_AHEAD
        if not (ahead or self._members.is_stale(place, user, older_than)):
            return None
        seated = (player.person.id for player in game.players if player.presence is not Presence.LEFT)
        table = only_people(tuple({game.dealer.id, *seated}))
        answered = self._members.look_up(place, user, older_than, table, rush=rush)
        if ahead:
            self._looked_ahead = now
            self._members.look_ahead(place, table, LOOK_AHEAD)
        return answered


def _actor(action: actions.Action) -> int | None:
    """None for what needs no permission: the engine's own actions, a computer's, and going away."""
    who: Person | int = getattr(action, "by", None) or getattr(action, "who", 0)
    user = who.id if isinstance(who, Person) else who
    return user if user > 0 and not isinstance(action, _ALWAYS_ALLOWED) else None


def _moderates(action: actions.Action) -> bool:
    """A moderator may act from another channel, and their interaction has just shown who they are."""
    return bool(getattr(action, "moderator", False))


def _is_upload(game: Game, action: actions.Action) -> bool:
    if isinstance(action, actions.SketchReady):
        pending = (each for round_ in game.live if round_.key == action.round for each in round_.pending)
        return any(each.id == action.id and each.url for each in pending)
    return isinstance(action, actions.SketchArrives) and action.url is not None
