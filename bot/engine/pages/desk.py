"""The desk: a private page on which a dealer who only deals watches every sheet, and can take one down."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import cached_property

from bot.engine.pages import sheet_views
from bot.engine.pages.big_screen import in_play
from bot.engine.pages.draft import Draft
from bot.engine.pages.page import Page
from bot.engine.pages.protocol import How, Marks, ToPage, View
from bot.engine.pages.screen_protocol import DeskSheet, ScreenView
from bot.engine.pages.seats import Seen, TableSeat, ended
from bot.engine.participant import Participant
from bot.engine.sketches.sheets import RoundSheet
from bot.rules.model.refusals import Reason, require
from bot.rules.model.round_state import Round
from bot.rules.model.state import Game
from bot.rules.model.views import Phase, Withheld, round_key
from bot.rules.modes import mode_of
from bot.rules.play import removals, withholding


class DeskSeat(TableSeat):
    """It shows nothing once its holder has a seat or does not deal."""

    def look(self) -> Seen:
        game = self._table.game
        if game.phase is Phase.OVER:
            return ended(How.GAME_OVER)
        if not self._deals:
            return ended(How.NO_SEAT)
        desk = tuple(self._sheet(round_) for round_ in _on_the_desk(game))
        return in_play(self._table, self._user, ScreenView(desk=desk))

    def player(self) -> Participant:
        require(self._deals, Reason.NOT_DEALER)
        return Participant(self._table, self._table.game.dealer)

    def being_drawn(self, key: int) -> RoundSheet:
        """That of a round whose `DeskSheet` names a sheet."""
        artist = self._table.game.round(key).illustrator
        assert artist is not None
        return RoundSheet(self._table, key, artist)

    def _may_see(self, key: int, *, noisy: bool) -> bool:
        return self._deals and withholding.may_show(self._table.game, key, self._user)

    @property
    def _deals(self) -> bool:
        game = self._table.game
        return game.only_deals(self._user) and self._user not in game.kicked

    def _sheet(self, round_: Round) -> DeskSheet:
        game, artist, first = self._table.game, round_.illustrator, round_key(round_.turn, 1)
        assert artist is not None
        why = withholding.withheld(game, round_, self._user)
        drawing = removals.is_being_drawn(game, round_) and game.is_here(artist)
        on_first = round_.number == 2 and all(
            withholding.may_show(game, first, viewer) for viewer in (artist, self._user)
        )
        return DeskSheet(
            key=round_.key,
            artist=game.person(artist).name,
            messages=tuple(message.text for message in round_.messages),
            sheet=sheet_views.name(game, round_.key, artist)
            if drawing and round_.canvas_goes and not why
            else "",
            under=first if on_first else 0,
            sketch=str(round_.sketch) if round_.sent and not why else "",
            reported=why not in (None, Withheld.DOWN),
            down=round_.taken_down,
            can_take_down=(drawing or round_.sent) and not round_.taken_down,
        )


class DeskPage(Page):
    """It shares each sheet's `Draft` with the artist's page, so a stroke costs one message and no reading."""

    @cached_property
    def _sheets(self) -> dict[str, Draft]:
        return {}

    async def messages(self) -> AsyncGenerator[ToPage]:
        try:
            async with aclosing(super().messages()) as messages:
                async for message in messages:
                    yield message
        finally:
            self._keep_watching(set())

    async def _look(self) -> list[ToPage]:
        told = await super()._look()
        if not (told and isinstance(view := told[0], View)):
            return told
        desk = view.desk if isinstance(view, ScreenView) else None
        wanted = {sheet.sheet: sheet.key for sheet in desk or () if sheet.sheet}
        self._keep_watching(set(wanted))
        # All are named before any is read, since the drawing may end meanwhile.
        new = {name: self._on_desk(name, key) for name, key in wanted.items() if name not in self._sheets}
        for name, draft in new.items():
            await draft.load()
            self._sheets[name] = draft
            draft.watchers.add(self._edited)
            told.append(Marks(name, draft.marks))
        return told

    def _on_desk(self, name: str, key: int) -> Draft:
        assert isinstance(self._seat, DeskSeat)
        return self._shared(self._seat.being_drawn(key), name)

    def _keep_watching(self, names: set[str]) -> None:
        for name in self._sheets.keys() - names:
            self._sheets.pop(name).watchers.discard(self._edited)


def _on_the_desk(game: Game) -> list[Round]:
    """The latest rounds and any that wait for a decision. A show also tells the round 1s of its turns."""
    recent = mode_of(game.settings).recent_rounds(game)
    keys = {round_.key for round_ in recent}
    turns = {turn for slide in game.party.slides for turn in slide} if game.phase is Phase.SHOW else set()
    wanted = (r for r in game.rounds if r.key in keys or r.turn in turns or r.holders)
    # The newest come first, so that no sheet changes its place when a show begins.
    drawn = (round_ for round_ in wanted if round_.illustrator is not None)
    return sorted(drawn, key=lambda round_: -(game.cycle_of(round_) if game.traits.in_waves else round_.key))
