"""What else changes in the store when a game does, in the same transaction."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from bot.engine import visit_records
from bot.engine.finales import final_scores
from bot.rules.apply import rematch
from bot.rules.model.daily_events import DayPost
from bot.rules.model.events import AwardsGiven
from bot.rules.model.moderation_events import TakenDown
from bot.rules.model.settings import GameMode
from bot.rules.model.state import Game
from bot.rules.model.told import Told, sketches_in
from bot.rules.model.views import Phase
from bot.rules.modes import practice
from bot.rules.play.remains import remains
from bot.rules.play.results import results as results_of
from bot.store import bests, drafts, finales, finished, games, results, servers, sketches
from bot.store.daily import shown
from bot.store.database import Database, Statement
from bot.store.finished import ALBUM, Pictured


def consequences(before: Game, game: Game, told: Sequence[Told], now: float) -> list[Statement]:
    taken_down = (key for event in told if isinstance(event, TakenDown) for key in event.rounds)
    statements = [sketches.delete(game.id, key) for key in {*taken_down, *(_down(game) - _down(before))}]
    statements += [drafts.delete(game.id, key) for key, *_ in _pencils(before) - _pencils(game)]
    return [*statements, *_RECORDS.get(game.settings.mode, _of_table)(before, game, now)]


def _of_table(before: Game, game: Game, now: float) -> list[Statement]:
    if game.phase is not Phase.OVER or not game.rounds:
        return []
    if before.phase is Phase.OVER:
        return [*corrections(game), finales.correct(game, final_scores(game))]
    played = {message.text for round_ in game.rounds for message in round_.messages}
    statements = [*results.save(game, results_of(game), now), *servers.note_seen(game.guild, played, now)]
    if game.canvas:
        statements.append(finales.save(game, final_scores(game), now))
    if plan := rematch(game):
        statements.append(results.save_rematch(game, plan, now))
    return statements


def _of_practice(before: Game, game: Game, now: float) -> Iterator[Statement]:
    """Each point counts toward the best at once, so a run that is left unfinished loses nothing."""
    if before.rounds and before.rounds[-1].key != game.rounds[-1].key:
        yield sketches.delete(game.id, before.rounds[-1].key)
    if game.guild and practice.score(game) > practice.score(before):
        yield bests.reach(game.guild, game.opener, practice.score(game))


_RECORDS: dict[GameMode, Callable[[Game, Game, float], Iterable[Statement]]] = {
    GameMode.VISIT: visit_records.of_visit,
    GameMode.PRACTICE: _of_practice,
}
"""What the modes for one player keep, in place of a table's results."""


async def clearing(db: Database, game: Game, now: float) -> list[Statement]:
    """Delete a game whose last post is out, but for what lets a moderator take its posts down."""
    if game.traits.alone:
        told = (post for post in await games.posts(db, game.id) if isinstance(post.event, DayPost))
        return [games.delete(game.id), *(row for post in told for row in shown.add(game, post.message, now))]
    posts = [
        Pictured(
            post.channel, post.message, (*keys, ALBUM) if isinstance(post.event, AwardsGiven) else tuple(keys)
        )
        for post in await games.posts(db, game.id)
        if post.channel == game.channel and (keys := sketches_in(post.event))
    ]
    where = [finished.save_posts(game.id, posts)] if posts else []
    return [games.delete(game.id), finished.save_remains(remains(game)), *where]


def corrections(game: Game) -> list[Statement]:
    """What a void or a kick changes after the game's end. Nothing that has been deleted since comes back."""
    return [*results.correct(game, results_of(game)), results.correct_rematch(game, rematch(game))]


def _down(game: Game) -> set[int]:
    return {round_.key for round_ in game.rounds if round_.taken_down}


def _pencils(game: Game) -> set[tuple[int, int | None, bool]]:
    """Identify the drafts to keep: those whose player is still drawing and has not swapped.

    A draft is also kept while an upload can still be taken back.
    """
    drawing = [r for r in game.live if game.phase is Phase.DRAWING or r.drawing_left is not None]
    swapped = {player.person.id for player in game.players if player.swapped}
    return {(round_.key, round_.illustrator, round_.illustrator in swapped) for round_ in drawing}
