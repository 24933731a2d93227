"""Exporting and deleting all that is stored about one player."""

import json

import msgspec

from bot.engine.daily.dailies import Dailies
from bot.engine.daily.export import date, of_dailies
from bot.engine.daily.roster import Roster
from bot.engine.practice import Practices
from bot.engine.tables import Tables
from bot.rules.model.actions import Forget
from bot.rules.model.state import Game
from bot.rules.model.views import Phase
from bot.rules.play.removals import has_taken_part
from bot.store import bests, direct_channels, finished, results


async def export(tables: Tables, practices: Practices, dailies: Dailies, user: int) -> bytes:
    db, practice = tables.services.db, practices.of(user)
    channel = await direct_channels.of(db, user)
    copy = {
        "user": str(user),
        "results": [
            {
                "server": str(guild),
                "ended": date(ended),
                **msgspec.structs.asdict(result),
                "user": str(user),
            }
            for guild, ended, result in await results.facts(db, user)
        ],
        "rematches": [
            {"channel": str(channel), "name": who.name}
            for channel, _, plan in await results.rematches_naming(db, user)
            if (who := plan.person(user))
        ],
        "running_games": [found for table in tables.all() if (found := _in_game(table.game, user))],
        "finished_games": [
            _finished(game, user) for game in await finished.naming(db, user) if _named(game, user)
        ],
        "kept_out_of_rematches": [str(channel) for channel in await results.rematches_barring(db, user)],
        "blocked_on_servers": [str(guild) for guild in tables.services.safeguards.blocking(user)],
        "dailies": await of_dailies(db, dailies, user),
        "last_screens": [
            found for game in await tables.services.finales.games_of(user) if (found := _in_game(game, user))
        ],
        "dm_channel": channel and str(channel),
        "practice": practice and [practice.step.message],
        "best_practice_runs": {str(guild): best for guild, best in (await bests.by_server(db, user)).items()},
    }
    return json.dumps(copy, ensure_ascii=False, indent=1).encode()


def _named(game: Game, user: int) -> bool:
    return has_taken_part(game, user) or user in game.kicked


def _finished(game: Game, user: int) -> dict[str, object]:
    return {
        "server": str(game.guild),
        "channel": str(game.channel),
        "name": game.person(user).name if game.player(user) or game.only_deals(user) else None,
        "dealer": user == game.dealer.id,
        "kicked": user in game.kicked,
        "drew": [[card.text for card in r.messages] for r in game.rounds if r.illustrator == user],
        "received": [[card.text for card in r.messages] for r in game.rounds if user in r.receivers],
    }


def _in_game(game: Game, user: int) -> dict[str, object] | None:
    """Only what the player said themselves, so that the copy gives away no message."""
    sealed = [guess for round_ in game.rounds for guess in round_.sealed if guess.by.id == user]
    if not _named(game, user):
        return None
    seated = game.player(user) or game.only_deals(user)
    return {
        "server": str(game.guild),
        "channel": str(game.channel),
        "name": sealed[0].by.name if sealed else game.person(user).name if seated else None,
        "kicked": user in game.kicked,
        "reports": sum(user in round_.reporters for round_ in game.rounds),
        "reports_overruled": game.overruled.count(user),
        "sketches": sum(round_.sent and round_.illustrator == user for round_ in game.rounds),
        "guesses": [guess.text for round_ in game.rounds for guess in round_.guesses if guess.by == user],
        "side_guesses": [g.text for round_ in game.rounds for g in round_.side_guesses if g.by == user],
        "applause_given": sum(clap.by == user for round_ in game.rounds for clap in round_.applause),
        "sealed_guesses": [guess.text for guess in sealed],
        "talk": [said.text for round_ in game.rounds for said in round_.talk if said.by.id == user],
    }


async def forget(tables: Tables, roster: Roster, user: int) -> None:
    ending = [table for table in tables.all() if table.game.phase is Phase.OVER and _named(table.game, user)]
    for table in (*tables.of(user), *ending):
        await table.offer(Forget(user))
    await roster.forget(user)
    await tables.services.finales.forget(user)
    await results.forget(tables.services.db, user)
    await tables.services.db.write(direct_channels.delete(user), bests.forget(user))
