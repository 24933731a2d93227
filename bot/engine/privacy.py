"""Exporting and deleting all that is stored about one player."""

import json
from datetime import UTC, datetime

import msgspec

from bot.engine.daily.roster import Roster
from bot.engine.practice import Practices
from bot.engine.tables import Tables
from bot.rules.model.actions import Forget
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.state import Game
from bot.store import direct_channels, results


async def export(tables: Tables, practices: Practices, roster: Roster, user: int) -> bytes:
    db, practice = tables.services.db, practices.of(user)
    channel = await direct_channels.of(db, user)
    copy = {
        "user": str(user),
        "results": [
            {
                "server": str(guild),
                "ended": datetime.fromtimestamp(ended, UTC).isoformat(timespec="seconds"),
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
        "blocked_on_servers": [str(guild) for guild in tables.services.safeguards.blocking(user)],
        "dailies": await roster.export(user),
        "dm_channel": channel and str(channel),
        "practice": practice and [practice.message],
    }
    return json.dumps(copy, ensure_ascii=False, indent=1).encode()


def _in_game(game: Game, user: int) -> dict[str, object] | None:
    """Only what the player said themselves, so that the copy gives away no message."""
    sealed = [guess for round_ in game.rounds for guess in round_.sealed if guess.by.id == user]
    if not (sealed or game.player(user) or game.only_deals(user)):
        return None
    return {
        "server": str(game.guild),
        "channel": str(game.channel),
        "name": (sealed[0].by if sealed else game.person(user)).name,
        "sketches": sum(round_.sent and round_.illustrator == user for round_ in game.rounds),
        "guesses": [guess.text for round_ in game.rounds for guess in round_.guesses if guess.by == user],
        "sealed_guesses": [guess.text for guess in sealed],
        "talk": [said.text for round_ in game.rounds for said in round_.talk if said.by.id == user],
    }


async def forget(tables: Tables, practices: Practices, roster: Roster, user: int) -> None:
    for table in tables.of(user):
        try:
            await table.act(Forget(user))
        except Refusal as refusal:
            if refusal.reason is not Reason.GAME_OVER:
                raise
    await practices.drop(user)
    await roster.forget(user)
    await results.forget(tables.services.db, user)
    await tables.services.db.write(direct_channels.delete(user))
