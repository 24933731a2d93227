"""From an event to its post: fetches the sketches, has the pictures drawn, and calls the builders."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ParamSpec, assert_never

from msgspec.structs import replace

from bot.art.animation import animate
from bot.art.picture import Sketch
from bot.art.pictures.album import album_pages, draw_album_page
from bot.art.pictures.board import draw_board
from bot.art.pictures.gallery import draw_gallery, gallery_pages
from bot.art.pictures.hand import draw_hand
from bot.art.pictures.noise_pages import draw_noise_page, noise_pages
from bot.art.pictures.party_album import draw_party_page, party_album_pages
from bot.art.pictures.reveal import draw_reveal, draw_round
from bot.art.pictures.score_card import draw_score_card
from bot.art.pictures.turn_tile import Sketches, pictured
from bot.art.sketch import blank_sheet
from bot.client import VisLang
from bot.engine.presenter import Place
from bot.rules.model import events
from bot.rules.model.daily_events import DailyOpened, DailyReported, DayPost
from bot.rules.model.moderation_events import Redrawn, Reported, TakenDown, Voided
from bot.rules.model.noise_tally import noise_tallies
from bot.rules.model.show_views import Awards
from bot.rules.model.told import Told
from bot.rules.model.views import Story, round_key, turn_and_number
from bot.store import sketches
from cogs.transport.day_posts import render_day_post
from cogs.ui import (
    hand_panels,
    huddle,
    lobby,
    my_cards,
    notices,
    party,
    results,
    show,
    tabletop,
    take_down_posts,
    verdicts,
)
from cogs.ui.daily import opening
from cogs.ui.modes import wording_of
from cogs.ui.post import Post, Scene
from cogs.ui.results.album_posts import NoisePage
from cogs.ui.results.awards import awards

P = ParamSpec("P")

DECORATED = events.RoundOpen | events.HandDealt | events.RoundEnded | events.AwardsGiven | events.GameEnded
"""The events whose posts have decoration, which an overloaded bot leaves out."""


class Renderer:
    """With `pictures` off nothing is read or drawn, which is all that an edit of the words needs.

    With `decorated` off, a post has its sketches and no other pictures.
    Posts are in the current language: the table's from the presenter, and the reader's in an answer.
    """

    def __init__(self, bot: VisLang, place: Place, *, pictures: bool = True, decorated: bool = True) -> None:
        self._bot = bot
        self._game = place.game
        self.scene = Scene(
            place,
            bot.intents.message_content,
            bot.canvas_link,
            lambda: bot.engine.computer_decks.ready,
            why_no_uploads=partial(bot.engine.services.members.why_no_uploads, place),
            has_daily=bot.engine.dailies.is_open(place.guild),
        )
        self._pictures = pictures
        self._decorated = pictures and decorated

    async def posts(self, event: Told) -> list[Post]:
        if isinstance(event, events.Album):
            pages, closing = await self._album_pages(event), await self._noise_pages(event)
            return results.album(event, self.scene, pages, closing)
        return [await self.post(event)]

    async def post(self, event: Told, *, closed: bool = False) -> Post:
        scene = self.scene
        match event:
            case events.Lobby():
                return lobby.lobby(event, scene, closed=closed)
            case events.LobbyClosed():
                return lobby.lobby_closed(event)
            case events.Paused():
                return notices.paused(event, scene, closed=closed)
            case events.Notice():
                return notices.notice(event, scene)
            case TakenDown():
                return take_down_posts.taken_down(event)
            case Voided():
                return take_down_posts.voided(event)
            case events.RoundOpen():
                board = await self._decorate(draw_board, event.board) if tabletop.shows_board(event) else None
                return tabletop.round_open(event, scene, board, closed=closed)
            case events.SketchShown():
                sketch = (
                    await sketches.received(self._bot.db, self._game, event.round.key)
                    if self._pictures and not event.withheld
                    else None
                )
                return wording_of(scene.place.mode).sketch_shown(event, scene, sketch, closed=closed)
            case events.Stage():
                return party.stage(event, scene, closed=closed)
            case events.RoundTold():
                return await self._round_told(event, closed=closed)
            case events.Slide():
                return await self._slide(event)
            case events.WaveEnded():
                return show.wave_ended(event, scene)
            case events.TimeRunningOut():
                return notices.time_running_out(event, scene)
            case events.TimerTurned():
                return notices.timer_turned(event)
            case events.HandsLate():
                return notices.hands_late(event, scene)
            case events.Counted():
                return verdicts.counted_guess(event)
            case events.GuessEchoed():
                return verdicts.echo(event.by, event.text, event.judged, self._game)
            case events.HandDealt():
                return my_cards.hand(event, scene, await self._hand_pictures(event), closed=closed)
            case events.Talked():
                return huddle.talked(event, scene)
            case events.RoundEnded():
                return await self._round_ended(event)
            case events.AwardsGiven():
                return awards(event.awards, self._game, await self._best_sketch(event.awards))
            case DayPost():
                return await render_day_post(self._bot, self._game, event, pictures=self._pictures)
            case DailyOpened():
                return opening.opened(event)
            case events.GameEnded():
                return results.game_ended(event, scene, await self._decorate(draw_score_card, event.scores))
            case events.Album() | events.HandClosed() | Redrawn() | Reported() | DailyReported():
                raise ValueError(f"{type(event).__name__} is not one post")
        assert_never(event)

    async def _hand_pictures(self, event: events.HandDealt) -> hand_panels.HandPictures:
        first, hand = None, event.hand
        if self._pictures and hand.round.number == 2 and not event.first_withheld:
            first = await sketches.drawn(self._bot.db, self._game, round_key(hand.round.turn, 1))
        cards = await self._decorate(draw_hand, hand)
        return hand_panels.HandPictures(
            cards, first or (cards and blank_sheet()), first_sketch=first is not None
        )

    async def _round_ended(self, event: events.RoundEnded) -> Post:
        reveal = None
        if event.story and self._pictures:
            found = await self._sketches([event.story])
            story = _as_it_stands(event.story, found)
            event = replace(event, story=story)
            if found:
                by_round = {number: sketch for (_, number), sketch in found.items()}
                reveal = await self._decorate(draw_reveal, story, by_round) or by_round[max(by_round)].drawn
        return results.round_ended(event, self.scene, reveal)

    async def _round_told(self, event: events.RoundTold, *, closed: bool) -> Post:
        found = await self._sketches([event.story])
        story = _as_it_stands(event.story, found) if self._pictures else event.story
        event = replace(event, story=story)
        sketch = None if event.told.taken_down else found.get((story.turn, event.number))
        if sketch and event.due:
            image = await self._draw(draw_round, event.story, event.told, sketch)
        else:
            image = sketch.received if sketch else None
        return show.round_told(event, self.scene, image, closed=closed)

    async def _best_sketch(self, won: Awards) -> bytes | None:
        """It draws itself, unless the bot is too busy for that."""
        if won.sketch is None or not self._pictures:
            return None
        told = won.sketch.told
        rounds = (*won.sketch.under, told)
        stored = await sketches.with_marks(self._bot.db, self._game, (each.round.key for each in rounds))
        if told.round.key not in stored:
            return None
        return await self._decorate(animate, rounds, stored) or stored[told.round.key][0]

    async def _slide(self, event: events.Slide) -> Post:
        found = await self._sketches(event.stories)
        if self._pictures:
            event = replace(event, stories=tuple(_as_it_stands(story, found) for story in event.stories))
        return show.slide(event, self.scene, await self._slide_pages(event.stories, found))

    async def _slide_pages(self, stories: Sequence[Story], found: Sketches) -> list[show.Page]:
        """The gallery's pictures, of the turns that have a sketch."""
        shown, run = [story for story in stories if pictured(story, found)], self._bot.pools.pictures.run
        return [
            show.Page(
                await run(draw_gallery, page, found),
                [told for story in page for told, _ in pictured(story, found)],
            )
            for page in gallery_pages(shown)
        ]

    async def _album_pages(self, album: events.Album) -> list[bytes]:
        """One page at a time, so that a long game's sketches are never all in memory."""
        split, draw = (
            (party_album_pages, draw_party_page) if album.scores.in_waves else (album_pages, draw_album_page)
        )
        pages, drawn = split(album.stories), []
        for number, stories in enumerate(pages, 1):
            found = await self._sketches(stories)
            drawn.append(
                await self._draw(draw, stories, found, page=number, pages=len(pages), scores=album.scores)
            )
        return [page for page in drawn if page]

    async def _noise_pages(self, album: events.Album) -> list[NoisePage]:
        pages, drawn = noise_pages(noise_tallies(album.stories)), []
        for number, rows in enumerate(pages, 1):
            tallies = [tally for row in rows for tally in row]
            found = await self._sketches(
                [Story(told.round.turn, (told,)) for each in tallies for told in each.examples]
            )
            if picture := await self._draw(draw_noise_page, rows, found, page=number, pages=len(pages)):
                drawn.append(NoisePage(picture, tallies))
        return drawn

    async def _sketches(self, stories: Sequence[Story]) -> dict[tuple[int, int], Sketch]:
        if not self._pictures:
            return {}
        keys = (told.round.key for story in stories for told in story.rounds if not told.taken_down)
        stored = await sketches.of_rounds(self._bot.db, self._game, keys)
        return {turn_and_number(key): Sketch(*pictures) for key, pictures in stored.items()}

    async def _draw(self, draw: Callable[P, bytes], *args: P.args, **kwargs: P.kwargs) -> bytes | None:
        return await self._bot.pools.pictures.run(draw, *args, **kwargs) if self._pictures else None

    async def _decorate(self, draw: Callable[P, bytes], *args: P.args, **kwargs: P.kwargs) -> bytes | None:
        if not self._decorated:
            return None
        return await self._bot.engine.services.overload.decoration(lambda: self._draw(draw, *args, **kwargs))


def _as_it_stands(story: Story, found: Sketches) -> Story:
    """Mark the sketches that have been taken down since the event was made."""
    rounds = (
        replace(told, taken_down=True)
        if told.was_drawn and (story.turn, told.round.number) not in found
        else told
        for told in story.rounds
    )
    return replace(story, rounds=tuple(rounds))
