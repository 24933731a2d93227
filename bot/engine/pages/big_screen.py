"""A big screen's link: it shows a game to a room, holds no secret and can make no move."""

from msgspec.structs import replace

from bot.engine.pages import scenes, shows
from bot.engine.pages.ended_seat import EndedSeat
from bot.engine.pages.party_protocol import Scene
from bot.engine.pages.protocol import How
from bot.engine.pages.screen_protocol import (
    Badge,
    Call,
    Cover,
    NoiseResult,
    OpenRound,
    Reveal,
    Room,
    ScreenView,
)
from bot.engine.pages.seats import Seen, TableSeat, ended, timed
from bot.engine.table import Table
from bot.language.cards import noise_card, receiver_label
from bot.language.shipped import language
from bot.rules.model.events import CHANNEL
from bot.rules.model.noise_tally import noise_tallies
from bot.rules.model.state import Game
from bot.rules.model.views import Outcome, Phase, Presence, RoundStory
from bot.rules.modes import mode_of, party_show_view, room_view
from bot.rules.play import visibility, withholding
from bot.rules.play.awards import awards

REVEAL_SECONDS = 30
"""Longer than a screen takes to tell any turn."""
EXAMPLES = 2


class ScreenSeat(TableSeat):
    """From the lobby until the game's end, when `ClosingSeat` takes over."""

    def __init__(self, table: Table, user: int) -> None:
        super().__init__(table, user)
        table.on_screen = True

    def look(self) -> Seen:
        game = self._table.game
        if game.phase is Phase.OVER:
            return ended(How.GAME_OVER)
        return in_play(self._table, CHANNEL, ScreenView(room=_room(game, self._table.now())))

    def _may_see(self, key: int, *, noisy: bool) -> bool:
        return room_view.may_see(self._table.game, key, noisy=noisy)


class ClosingSeat(EndedSeat):
    """A big screen or a desk, once its game is over."""

    def look(self) -> Seen:
        if (stored := self._finale.stored) is None:
            return ended(How.GAME_OVER)
        game, rematch = self._game, self._rematch
        scene = Scene(
            Phase.OVER,
            scores=scenes.scores(stored.scores, CHANNEL),
            awards=shows.awards(awards(game)) if game else None,
        )
        room = Room(
            language=_language(game) if game else "",
            reveal=_reveal(game, self._services.clock.now()) if game else None,
            noise=_noise_results(game) if game else (),
            rematch_waits=rematch is not None and rematch.game.phase is Phase.LOBBY,
        )
        return Seen(ScreenView(scene=scene, room=room, follow=self._link_to(rematch) if rematch else None))

    def _shows(self, key: int) -> bool:
        return self._game is not None and withholding.may_show(self._game, key)


def in_play(table: Table, viewer: int, view: ScreenView) -> Seen:
    """Adds the scene and the timer of a game that is not over."""
    game, now = table.game, table.now()
    showing, card = game.traits.in_waves and game.phase is Phase.SHOW, room_view.scores(game)
    scene = Scene(
        game.phase,
        wave=game.cycle,
        halt=game.halt,
        deals=viewer == game.dealer.id,
        show=shows.show(game, viewer, now, running=table.running) if showing else None,
        scores=scenes.scores(card, CHANNEL) if card else None,
    )
    return timed(table, replace(view, scene=scene))


def _room(game: Game, now: float) -> Room:
    awaited = set(game.must_act)
    latest = mode_of(game.settings).recent_rounds(game) if game.live and game.traits.in_waves else []
    dealt_in = {round_.senders[0] for round_ in latest}
    here = (player.person for player in game.players if player.presence is Presence.HERE)
    public = room_view.open_round(game)
    return Room(
        language=_language(game),
        in_waves=game.traits.in_waves,
        seats=game.traits.seats,
        dealer=game.dealer.name,
        players=tuple(Badge(who.name, who.id in awaited, who.id in dealt_in - awaited) for who in here),
        receiver_card=receiver_label(game.live[0].card) if game.live else "",
        round=_open_round(public) if public else None,
        reveal=None if game.phase is Phase.GUESSING else _reveal(game, now),
        rest=_rest(game),
    )


def _language(game: Game) -> str:
    return language(game.settings.language).code


def _open_round(public: room_view.OpenRound) -> OpenRound:
    round_ = public.round
    return OpenRound(
        key=round_.key,
        number=round_.number,
        artist=round_.illustrator.name if round_.illustrator else shows.group(round_.senders),
        receivers=shows.group(round_.receivers),
        group=tuple(who.name for who in round_.receivers if len(round_.receivers) > shows.NAMES_SHOWN),
        noise=noise_card(round_.noise) if round_.noise else None,
        sketch=str(public.sketch or ""),
        withheld=public.withheld,
        glimpsed=public.glimpsed,
        words=public.words,
        guesses=tuple(Call(guess.by.name, guess.text, guess.right) for guess in public.guesses),
        found=public.found,
        guesses_left=public.guesses_left,
    )


def _reveal(game: Game, now: float) -> Reveal | None:
    last = room_view.last_revealed(game)
    if last is None or now - last.ended > REVEAL_SECONDS:
        return None
    told = party_show_view.ToldTurn(last.turn, party_show_view.in_full(game, last.turn, CHANNEL), staged=True)
    return Reveal(shows.told_turn(told, CHANNEL), max(0, now - last.ended))


def _rest(game: Game) -> tuple[Cover, ...]:
    if not party_show_view.shows_the_rest(game):
        return ()
    turns = (turn for turn in party_show_view.browse(game, CHANNEL, latest=True) if not turn.staged)
    pictured = ([told.story for told in turn.rounds if told.sketch and told.story] for turn in turns)
    return tuple(_cover(rounds[-1]) for rounds in pictured if rounds)


def _noise_results(game: Game) -> tuple[NoiseResult, ...]:
    return tuple(
        NoiseResult(
            noise_card(tally.noise),
            tally.alters_picture,
            tally.sent,
            tally.through,
            tuple(map(_cover, tally.examples[:EXAMPLES])),
        )
        for tally in noise_tallies(visibility.story(game, turn) for turn in game.turns)
    )


def _cover(told: RoundStory) -> Cover:
    wrong = told.wrong[0].text if told.wrong else None
    return Cover(told.round.key, told.messages, told.outcome is Outcome.RECEIVED, wrong)
