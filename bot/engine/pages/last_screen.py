"""A seat at a party that is over: its scores, awards and album, and the way into its rematch."""

from contextlib import suppress

from bot.art.animation import animate
from bot.engine.engine import Engine
from bot.engine.pages import scenes, shows
from bot.engine.pages.ended_seat import EndedSeat
from bot.engine.pages.links import Links
from bot.engine.pages.party_protocol import Awards, Scene
from bot.engine.pages.protocol import How, Rematch, Report, Request, Turns, View
from bot.engine.pages.seats import Seen, WayBack, ended
from bot.engine.participant import Participant
from bot.engine.sketches.sheets import SheetName
from bot.rules.model import actions
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.state import Game
from bot.rules.model.views import Person, Phase, turn_and_number
from bot.rules.modes import party_show_view
from bot.rules.play import visibility, withholding
from bot.rules.play.awards import awards
from bot.store import finales, sketches


class LastScreen(EndedSeat):
    def __init__(self, engine: Engine, name: SheetName, user: int, links: Links, way_back: WayBack) -> None:
        super().__init__(engine, name, user, links)
        self._way_back = way_back

    def look(self) -> Seen:
        stored, game, rematch = self._finale.stored, self._game, self._rematch
        back_url = self._way_back(stored.guild, stored.channel) if stored else None
        if stored is None or self._who is None:
            return ended(How.GAME_OVER, back_url=back_url)
        scene = Scene(
            Phase.OVER,
            scores=scenes.scores(stored.scores, self._user),
            shown=game.turn if game else 0,
            withdrawn=party_show_view.withdrawn(game, self._user) if game else (),
            awards=self._awards(game) if game else None,
            kept_minutes=finales.KEPT_SECONDS // 60,
        )
        seated = rematch and rematch.game.player(self._user) and rematch.game.at_table(self._user)
        follow = self._link_to(rematch) if rematch and seated else None
        return Seen(View(scene=scene, back_url=back_url, follow=follow))

    def turns(self, *, latest: bool) -> Turns:
        game = self._game
        return shows.turns(game, self._user, latest=latest) if game else Turns((), latest)

    async def animation(self, key: int) -> bytes | None:
        """Round 2's begins with round 1, if that may be shown."""
        if not (game := self._game) or not self._shows(key):
            return None
        told = visibility.story(game, turn_and_number(key)[0]).rounds
        rounds = [each for each in told if each.round.key <= key and self._shows(each.round.key)]
        stored = await sketches.with_marks(self._services.db, game.id, (each.round.key for each in rounds))
        if key not in stored:
            return None
        return await self._if_shown(key, await self._services.pools.pictures.run(animate, rounds, stored))

    async def play(self, move: Request) -> bool:
        match move:
            case Rematch():
                await self._join_rematch()
            case Report():
                await self._report(move.round)
            case _:
                raise Refusal(Reason.GAME_OVER)
        return False

    async def _join_rematch(self) -> None:
        """Open the next game's lobby, or take a seat in it."""
        stored, who = await self._seated()
        require(self._services.limits.requests.allows(who.id), Reason.TOO_FAST)
        if table := self._rematch:
            if not table.game.is_here(who.id):
                await table.act(actions.Join(who))
        else:
            await self._engine.lobbies.rematch(
                self._finale.game, guild=stored.guild, channel=stored.channel, opener=who.id
            )

    async def _report(self, key: int) -> None:
        _, who = await self._seated()
        if table := self._engine.tables.get(self._finale.game):
            await Participant(table, who).report(key)
        else:
            require(self._services.limits.requests.allows(who.id), Reason.TOO_FAST)
            await self._services.finales.report(self._finale.game, actions.Report(who, by=who.id, round=key))
            with suppress(Refusal):  # a repeat or a flood is not passed on
                await self._engine.afterwards.report(self._finale.game, who, key, 0)

    @property
    def _who(self) -> Person | None:
        seats = self._finale.stored.scores.seats if self._finale.stored else ()
        return next((seat.person for seat in seats if seat.person.id == self._user), None)

    @property
    def _game(self) -> Game | None:
        return super()._game if self._who else None

    async def _seated(self) -> tuple[finales.Stored, Person]:
        await self.load()
        if not (self._finale.stored and self._who):
            raise Refusal(Reason.NO_REMATCH)
        return self._finale.stored, self._who

    def _awards(self, game: Game) -> Awards:
        """Without a sketch that this player has reported."""
        won = shows.awards(awards(game))
        sketch = won.sketch if won.sketch and self._shows(won.sketch.round.key) else None
        guess = won.guess if won.guess and self._shows(won.guess.round.key) else None
        return Awards(sketch, guess, won.eye)

    def _shows(self, key: int) -> bool:
        return self._game is not None and withholding.may_show(self._game, key, self._user)
