"""Stats, the leaderboard and privacy."""

import json

from discord import Permissions

from bot.rules.model.views import Person
from bot.store.database import Statement
from bot.store.results import Stats
from cogs.transport.name_cache import FRESH_FOR
from cogs.ui import stats
from cogs.ui.controls import Verb
from tests.cogs.club import click, privately, reply, text_of

DAY = 86400


async def short_game(club):
    """Bo's sketch gets through at the second guess. Returns who guessed it."""
    await club.start(cards_to_win=1)
    await club.draw()
    guesser = club.receivers[0]
    await club.guess("a very private guess")
    await club.win()
    return guesser


async def game_that_counts(club):
    """A short one, marked as if it had been long enough."""
    await short_game(club)
    await club.discord.bot.db.write(Statement("UPDATE results SET ranked = 1", ()))


async def stored_text(club):
    db, text = club.discord.bot.db, ""
    for (table,) in await db.read("SELECT name FROM sqlite_master WHERE type = 'table'"):
        text += repr(await db.read(f"SELECT * FROM {table}"))
    return text


async def test_stats_are_derived_from_each_game(club):
    assert "not finished" in privately(await club.slash(club.dealer, "stats"))
    guesser = await short_game(club)
    await club.start()
    await club.draw()
    await club.miss()
    await club.end()
    artist = text_of(await club.slash(club.dealer, "stats", player=club.members[1]))
    for words in ("1 win in 2 games", "15 points", "got through: 1 of 2 (50%)"):
        assert words in artist
    assert "right guess: 1 of" in text_of(await club.slash(guesser, "stats"))


async def test_the_leaderboard_ranks_by_wins_pings_nobody_and_is_the_servers_own(club):
    await game_that_counts(club)
    await short_game(club)
    assert "Not for the leaderboard" in club.posts()[-1].content
    board = reply(await club.slash(club.dealer, "leaderboard"))
    assert board.content.splitlines()[1].startswith("` 1` **Bo**: 1 win and 15 points in 1 game")
    assert not board.ephemeral
    assert club.pinged(board.message) == set()
    elsewhere = club.env.create_guild("Elsewhere")
    visitor = elsewhere.add_member(club.members[1].user)
    assert "No game" in privately(await visitor.slash(elsewhere.create_text_channel("games"), "leaderboard"))


async def test_the_leaderboard_follows_a_new_nickname(club):
    await game_that_counts(club)
    await club.slash(club.dealer, "leaderboard")
    club.env.backend.get_member(club.discord.guild.id, club.members[1].id).nick = "Bobby"
    await club.discord.wait(FRESH_FOR)
    assert "**Bobby**" in text_of(await club.slash(club.dealer, "leaderboard"))


def test_the_longest_names_leave_room_for_the_askers_own_place():
    table = [Stats(user, 999, 999, 4_000, 60_000, 1, 1, 1, 1) for user in range(500)]
    names = {user: Person(user, f"{user:_<32}", f"u{user}") for user in range(500)}
    post = stats.leaderboard(stats.places_shown(table, 499), names)
    assert "`500`" in post.words()["content"]


def test_the_leaderboard_tells_namesakes_apart_by_their_usernames():
    names = {user: Person(user, name, f"user{user}") for user, name in enumerate(["Sam", "Ann", "sam"])}
    table = [Stats(user, 1, 1, 1, 15, 1, 1, 1, 1) for user in names]
    shown = stats.leaderboard(stats.places_shown(table, 0), names).content
    assert all(name in shown for name in ("**Sam** (user0):", "**Ann**:", "**sam** (user2):"))


async def test_sketches_and_guesses_are_kept_until_the_album_is_delivered_and_no_longer(club):
    await club.start(cards_to_win=1)
    await club.draw()
    await club.guess("a very private guess")
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503)
    await club.win()
    assert "a very private guess" in await stored_text(club)
    await club.discord.wait(2)
    assert club.said("The album") == 1
    kept = await stored_text(club)
    assert "a very private guess" not in kept
    assert "PNG" not in kept
    await club.discord.restart()
    assert b"a very private guess" not in club.discord.database.read_bytes()


async def test_a_player_can_read_what_is_kept_and_export_it(club):
    guesser = await short_game(club)
    await club.reach("guessing")
    await club.slash(guesser, "guess", text="my own words")
    assert "30 days" in privately(await guesser.user.slash("privacy show"))
    copy = json.loads(club.file(reply(await club.slash(guesser, "privacy export")).attachments[0]))
    assert [(result["cards"], result["rounds_right"]) for result in copy["results"]] == [(1, 1)]
    assert copy["rematches"] == [{"channel": str(club.channel.id), "name": guesser.name.title()}]
    (running,) = copy["running_games"]
    assert running["guesses"] + running["sealed_guesses"] == ["my own words"]


async def test_a_player_who_asks_is_forgotten_also_by_the_game_they_are_in(club):
    await short_game(club)
    await club.start(cards_to_win=1)
    gone = club.onlooker
    await club.slash(gone, "practice")
    await click(gone, reply(await club.slash(gone, "privacy forget")), Verb.FORGET)
    while club.table:
        await club.step()
    assert str(gone.id) not in await stored_text(club)
    assert "2 games" in text_of(await club.slash(club.members[1], "stats"))


async def test_names_are_kept_for_a_rematch_for_a_week(club):
    await short_game(club)
    await club.discord.wait(6 * DAY)
    assert "Ada" in await stored_text(club)
    await club.discord.wait(DAY + 3600)
    assert "Ada" not in await stored_text(club)
    assert "no rematch" in privately(await club.press(club.dealer, Verb.REMATCH))


async def test_a_servers_data_goes_30_days_after_it_removes_the_bot(club, manager):
    await short_game(club)
    await club.slash(manager, "deck add", name="ours", words="kite, whale")
    await club.slash(manager, "moderation block", member=club.dealer)
    elsewhere = club.env.create_guild("Elsewhere")
    owner = elsewhere.add_member(
        club.env.create_user("owner"),
        roles=[elsewhere.create_role("boss", permissions=Permissions(manage_guild=True))],
    )
    await owner.slash(elsewhere.create_text_channel("games"), "deck add", name="theirs", words="kite, whale")
    club.env.backend.remove_guild(club.discord.guild.id)
    await club.env.settle()
    await club.discord.restart(down_for=29.9 * DAY)
    assert str(club.discord.guild.id) in await stored_text(club)
    await club.discord.wait(0.2 * DAY)
    assert str(club.discord.guild.id) not in await stored_text(club)
    assert club.discord.bot.engine.services.safeguards.blocking(club.dealer.id) == []
    assert "theirs" in await stored_text(club)
