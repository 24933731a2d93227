"""Runs the browser demo's game: it seats the visitor, moves the opponents and advances the clock."""

import logging

from simcord import MemberActor

from bot.demo.browser.base_room import GUEST, BaseRoom
from bot.demo.browser.forms import BadInput
from bot.demo.browser.hints import hint
from bot.demo.browser.model import Model, Notice
from bot.demo.offline import OfflineDiscord
from bot.demo.players import DECK, NAMES, Players, Step
from bot.demo.script import Script
from bot.rules.apply import apply
from bot.rules.model import actions
from bot.rules.model.cards import NoiseKind
from bot.rules.model.computers import COMPUTERS
from bot.rules.model.settings import TABLE_MODES, GameMode
from bot.rules.model.views import Person, Phase

log = logging.getLogger(__name__)

GUEST_SEAT = 2
"""The visitor sits after the dealer and the first sender, and so draws in the second turn."""
COMPUTERS_BY_DEFAULT = 2
"""At a table of three, the visitor is hardly ever left to watch."""


class Room(BaseRoom):
    """The opponents are scripted until the model is ready, and from then on the bot's computer players."""

    def __init__(
        self,
        discord: OfflineDiscord,
        size: int,
        seed: int,
        *,
        model: Model | None,
        computers: int,
        shuffle: int,
    ) -> None:
        """`size` and `seed` apply to scripted games. `shuffle` is the seed for games with computers."""
        self.model = model
        self.scripted = not self._has_eyes()
        names = list(NAMES[: size - 1]) if self.scripted else []
        names.insert(GUEST_SEAT, GUEST)
        players = Players(discord, names)
        self._guest = list(players.members.values())[names.index(GUEST)]
        super().__init__(players, self._guest)
        self._script = Script(self.players, seed, self.visitor.id)
        self._stand_ins = set(self.players.members) - {self._guest.id}
        self._computers, self._shuffle = min(computers, len(COMPUTERS)), shuffle
        self._moment: object = None
        self._steps: list[Step] = []
        self._waited = 0.0

    def sit(self, seat: MemberActor) -> None:
        self.visitor, self._script.visitor = seat, seat.id

    def hint(self) -> str:
        return hint(self.players.game, self.visitor.id, scripted=self.scripted)

    def notice(self) -> Notice | None:
        if self.model is None:
            return None
        if self.scripted and not self._has_eyes():
            return self.model.notice()
        if self.scripted:
            text = "Computer players are ready. This game is still scripted: finish it, or end it here."
            return Notice(text, "play", "Play the computers")
        if self.players.game is None:
            return Notice("Your opponents are computer players.", "play", "New game")
        return None

    async def press_notice(self, action: str) -> None:
        match action, self.model:
            case "fetch", Model() as model:
                model.fetch()
            case "stop", Model() as model:
                await model.stop()
            case "play", Model():
                await self.play_computers()
            case _:
                raise BadInput("The page does not offer that.")

    async def open_lobby(self, mode: GameMode) -> None:
        await self.players.choose_language()
        if self.scripted:
            await self._open_scripted_lobby(mode)
        else:
            await self.players.command(self._guest, "settings defaults", mode=mode.value)
            self._clear()
            self.discord.reseed(self._shuffle)
            await self.play_computers()

    async def play_computers(self) -> None:
        """Opens a lobby with computers, in place of any game that has scripted players."""
        if not self._has_eyes():
            return
        game, options = self.players.game, dict[str, object](computers=self._computers)
        if game and not (self.scripted or self._has_stand_ins()):
            return
        if game:
            options["mode"] = game.settings.mode.value
            await self.players.end_game(self._guest)
        if self.scripted:
            await self._dismiss_script()
        if game:
            self._clear()
        await self.players.command(self._guest, "game new", **options)

    async def _dismiss_script(self) -> None:
        await self.players.command(self.players.dealer, "settings defaults", packs="all")
        self.scripted, self._steps = False, []
        self.players.leave_only(self._guest)
        self.sit(self._guest)
        self.discord.reseed(self._shuffle)

    async def _switch_to_computers(self) -> None:
        """Switches to computer players once they are ready. A scripted game in progress is finished first."""
        game = self.players.game
        if game is None and self.scripted and self._has_eyes():
            await self._dismiss_script()
        elif game and game.phase is Phase.LOBBY and self._has_stand_ins():
            await self.play_computers()

    def _has_eyes(self) -> bool:
        return self.model is not None and self.model.eyes.ready

    def _has_stand_ins(self) -> bool:
        game = self.players.game
        return game is not None and any(
            game.player(user) or game.only_deals(user) for user in self._stand_ins
        )

    def _clear(self) -> None:
        backend = self.discord.env.backend
        for channel in self.players.channel.id, self._guest.user.dm_channel.id:
            for message in list(backend.messages.get(channel, ())):
                backend.delete_message(channel, message)

    async def _open_scripted_lobby(self, mode: GameMode) -> None:
        """Reopens the lobby, which reshuffles the cards, until both modes would start well for a newcomer."""
        players = self.players
        await players.add_deck()
        await players.command(players.dealer, "settings defaults", packs=DECK, mode=mode.value)
        while True:
            self._clear()
            await players.command(players.dealer, "game new")
            if all(map(self._visitor_guesses_first, TABLE_MODES)):
                break
            await self.discord.wait(self._idle_seconds())
        for member in list(players.members.values())[1:GUEST_SEAT]:
            await players.press(member, "join")

    async def pass_time(self, seconds: float) -> None:
        async with self.lock:
            await self.discord.wait(seconds)
            await self._switch_to_computers()
            if not self.scripted:
                return
            self._waited += seconds
            if (moment := self._script.moment()) != self._moment:
                self._moment, self._steps, self._waited = moment, self._script.steps(), 0
            if self.is_due():
                self._waited = 0
                try:
                    await self._steps.pop(0).do()
                except Exception:  # The visitor can still take that seat, or wait for its timer.
                    log.exception("A scripted player could not make their move")

    def is_due(self) -> bool:
        return bool(self._steps) and self._waited >= self._steps[0].pause

    def _idle_seconds(self) -> float:
        """Returns the seconds until the idle lobby closes."""
        game = self.players.game
        assert game is not None
        assert game.idle_until is not None
        return game.idle_until - self.discord.clock.now() + 1

    def _visitor_guesses_first(self, mode: GameMode) -> bool:
        """Starts a copy of the game, to see if the visitor's first move is to guess through visible noise."""
        game, now = self.players.game, self.discord.clock.now()
        assert game is not None
        game, _ = apply(game, actions.SwitchMode(by=game.dealer, mode=mode), now)
        for member in list(self.players.members.values())[1 : game.traits.seats]:
            game, _ = apply(game, actions.Join(Person(member.id, member.name, member.name)), now)
        game, _ = apply(game, actions.Start(by=game.dealer), now)
        return any(
            self.visitor.id in round_.receivers and round_.noise and round_.noise.kind is NoiseKind.LINE
            for round_ in game.live
        )
