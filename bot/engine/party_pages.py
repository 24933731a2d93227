"""The engine's side of a party's page. Its link is alive for as long as its player has a seat."""

from typing import NamedTuple

from cachetools import TTLCache

from bot.engine.participant import Participant
from bot.engine.presenter import channel_url
from bot.engine.sketches import party_protocol
from bot.engine.sketches.links import Links
from bot.engine.sketches.page import DeadLink, NotNow
from bot.engine.sketches.party_protocol import Move, PartyState, Scene
from bot.engine.sketches.sheets import PRACTICE, WHOLE_PARTY, SheetName
from bot.engine.table import Table
from bot.engine.tables import Tables
from bot.language import deferred
from bot.rules.model import actions
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.views import Phase, ScoreCard
from bot.rules.modes import party_view
from bot.rules.play import deadlines
from bot.rules.play.scoring import score_card
from bot.store import sketches

FINALE_SECONDS = 15 * 60
"""How long a page can still be told who won. Nothing else of the game is kept, and this only in memory."""

_MOVED_ON = deferred("The game has moved on, so that was not taken.")
_REFUSALS = {
    Reason.PAUSED: deferred("The game is paused. Try again once it goes on."),
    Reason.TOO_LATE: deferred("The timer had run out by then."),
    Reason.TOO_FAST: deferred("That was too fast. Try again in a moment."),
    Reason.BAD_TEXT: deferred("A guess takes from 1 to {most} characters.", most=actions.MAX_GUESS_LENGTH),
    Reason.ALREADY_GUESSED: deferred("That has been guessed already, so it costs no guess. Try another."),
    Reason.NO_SWAP: deferred("You can swap once a game, and only before you send your sketch."),
    Reason.NOT_SAVED: deferred(
        "The bot cannot save anything just now. Keep this page open and try again in a moment."
    ),
}


class _Finale(NamedTuple):
    scores: ScoreCard
    back_url: str


class PartyPages:
    def __init__(self, tables: Tables, links: Links) -> None:
        self._tables = tables
        self._links = links
        self._followed: dict[str, Table] = {}
        self._finales = TTLCache[str, _Finale](1000, FINALE_SECONDS, tables.services.clock.awake)
        tables.services.tasks.on_pulse(self._note_finales)

    def look(self, token: str) -> PartyState:
        name, user = self.read(token)
        if table := self._tables.get(name):
            self._followed[name] = table
        if table is None or table.game.phase is Phase.OVER:
            return self._finale(name, user)
        game = self._seat(token)[0].game
        view = party_view.view(game, user)
        table.outbox.has_cards(user)
        own, sheet = view.outgoing, None
        if own and view.phase is Phase.DRAWING and own.standing is party_view.Standing.OPEN:
            sheet = self._links.token(SheetName(name, own.round.key), user)
        return PartyState(
            party_protocol.scene(view, user, sheet),
            channel_url(game.guild, game.channel),
            seconds_left=deadlines.seconds_left(game.timer, table.now()) if game.timer else None,
            running=bool(game.timer and game.timer.deadline is not None and table.running),
        )

    async def picture(self, token: str, key: int, *, noisy: bool) -> bytes | None:
        def allowed() -> bool:
            table, user = self._seat(token)
            return party_view.may_see(table.game, user, key, noisy=noisy)

        if not allowed():
            return None
        read = sketches.received if noisy else sketches.drawn
        picture = await read(self._tables.services.db, self.read(token)[0], key)
        return picture if allowed() else None  # it may have been taken down during the reading

    async def play(self, token: str, move: Move) -> bool:
        table, user = self._seat(token)
        try:
            return await _play(Participant(table, table.game.person(user)), move)
        except Refusal as refusal:
            if refusal.reason is Reason.REPEATED:
                return False
            raise NotNow(_REFUSALS.get(refusal.reason, _MOVED_ON)) from refusal

    def read(self, token: str) -> tuple[str, int]:
        """The game and the player."""
        name, user = self._links.read(token)
        if name.round != WHOLE_PARTY or name.game == PRACTICE:
            raise DeadLink
        return name.game, user

    def _seat(self, token: str) -> tuple[Table, int]:
        name, user = self.read(token)
        try:
            table = self._tables.named(name)
            party_view.check_seat(table.game, user)
        except Refusal as refusal:
            raise DeadLink from refusal
        return table, user

    def _finale(self, name: str, user: int) -> PartyState:
        self._note_finales()
        finale = self._finales.get(name)
        if finale is None:
            return PartyState(Scene(Phase.OVER), None)
        scores = party_protocol.scores(finale.scores, user)
        if not any(seat.own for seat in scores.seats):
            raise DeadLink
        return PartyState(Scene(Phase.OVER, scores=scores), finale.back_url)

    def _note_finales(self) -> None:
        """The engine drops a game once its album is out, which can be sooner than a page next asks."""
        self._finales.expire()
        for name, table in list(self._followed.items()):
            if (game := table.game).phase is Phase.OVER:
                self._finales[name] = _Finale(score_card(game), channel_url(game.guild, game.channel))
                del self._followed[name]


async def _play(player: Participant, move: Move) -> bool:
    """Whether it was a guess that left nothing to find."""
    who = player.who
    match move:
        case party_protocol.Guess():
            judged = await player.guess(move.id, move.text, move.round)
            return judged is not None and not judged.more_to_find
        case party_protocol.GiveUp():
            await player.give_up(move.round)
        case party_protocol.Count(guess=str(guess)):
            await player.act(actions.Count(move.message, int(guess), by=who.id, round=move.round))
        case party_protocol.Count():
            speaker = player.counting(move.round).hand.round.receivers[0].id
            await player.act(actions.Count(move.message, speaker=speaker, by=who.id, round=move.round))
        case party_protocol.Swap():
            await player.act(actions.Swap(by=who.id, round=move.round))
        case party_protocol.Rejoin():
            await player.act(actions.Join(who))
        case party_protocol.EndShow():
            await player.act(actions.Skip(move.wave, by=who))
    return False
