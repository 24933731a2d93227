"""What an owner sees who starts, checks and backs up the bot."""

import shutil
import sqlite3
import time
from contextlib import closing

import aiohttp
import pytest

from bot.cli.backoff import FREE_STARTS, wait_before_start
from bot.store import meta
from bot.store.database import Database
from tests.wire import scenes
from tests.wire.reading import invites_typing
from tests.wire.stored import is_sound

BAD_TOKEN = {"DISCORD_TOKEN": "an.old.token"}


def failures(check):
    return [line for line in check.output.splitlines() if line.startswith("FAIL")]


@pytest.mark.parametrize(
    "granted", [pytest.param(True, marks=pytest.mark.smoke), False], ids=["intent on", "intent off"]
)
async def test_it_finds_out_about_the_intent_prints_its_invite_link_and_plays(wire, process, granted):
    if not granted:
        wire.settings.application_flags = 0
    bot = await process()
    await scenes.start(bot)
    club = await scenes.club(wire)
    step, *_ = await scenes.guessing(club)
    assert invites_typing(step.post) == granted
    await scenes.finish(club)
    assert wire.gateway.identifies == 1
    assert f"/oauth2/authorize?client_id={wire.world.bot.id}&scope=bot+applications.commands" in bot.output
    assert ("intent is off" in bot.output) != granted
    assert "WARNING" not in bot.output


async def test_commands_are_synced_only_when_they_have_changed(wire, bot):
    async def syncs_after_restart(*statements):
        await bot.terminate()
        db = await Database.open(bot.database)
        await db.write(*statements)
        await db.close()
        await scenes.start(bot)
        return wire.stats.requests["put_commands"]

    assert await syncs_after_restart() == 1
    assert await syncs_after_restart(meta.put("commands", "those of an earlier release")) == 2
    wire.world.commands.clear()
    assert await syncs_after_restart() == 3


async def test_a_bad_token_gets_a_sentence(process):
    bot = await process(env=BAD_TOKEN)
    assert await bot.run() == 2
    (line,) = bot.output.splitlines()
    assert line.startswith("Discord does not accept the token. Get a new one")


async def test_no_network_gets_a_sentence(process):
    bot = await process(url=f"http://127.0.0.1:{scenes.free_port()}")
    assert await bot.run() == 1
    (line,) = bot.output.splitlines()
    assert line.startswith("Discord cannot be reached")


async def test_a_token_that_is_reset_while_it_runs_gets_a_sentence(wire, bot):
    wire.settings.token = "a.new.token"
    wire.gateway.drop()
    assert await bot.exited() == 1
    assert "vislang check" in bot.output.splitlines()[-1]


async def test_a_crash_loop_is_held_back_before_it_reaches_the_gateway(wire, process):
    bot = await process()
    for _ in range(FREE_STARTS):
        assert wait_before_start(bot.data_dir / "starts", time.time()) == 0
    await bot.start(wait=False)
    await bot.said("keeps restarting")
    assert await bot.terminate() == 0
    assert wire.gateway.attempts == 0


@pytest.mark.parametrize("ledger", ["starts", "no such folder/starts"])
@pytest.mark.parametrize("seconds_to_crash", [1, 30, 80])
def test_a_day_of_crashing_stays_under_discords_thousand_connections(tmp_path, ledger, seconds_to_crash):
    now = starts = 0
    while now < 86_400:
        now += wait_before_start(tmp_path / ledger, now) + seconds_to_crash
        starts += 1
    assert starts < 1000


async def test_check_passes_a_good_set_up_whether_or_not_the_bot_runs(wire, process):
    env = scenes.canvas()
    bot = await process(env=env)
    check = await process("check", env=env, data_dir=bot.data_dir)
    assert await check.run() == 0
    await scenes.start(bot)
    wire.settings.application_flags = 0
    assert await check.run() == 0
    verdicts = [" ".join(line.partition(":")[0].split()) for line in check.output.splitlines()]
    assert verdicts == [
        *("ok Token", "ok Intent", "ok Database", "ok Canvas", "note Computers"),
        *("ok Token", "note Intent", "ok Database", "ok Canvas", "note Computers"),
    ]
    assert "in use by a running bot" in check.output


async def test_check_names_the_fix_for_a_bad_token_a_bad_folder_and_a_dead_address(process, tmp_path):
    (tmp_path / "file").touch()
    env = {
        "DATA_DIR": str(tmp_path / "file" / "data"),
        "PUBLIC_URL": f"http://127.0.0.1:{scenes.free_port()}",
        "CANVAS_PORT": str(scenes.free_port()),
    }
    check = await process("check", env=BAD_TOKEN | env)
    assert await check.run() == 1
    token, database, canvas = failures(check)
    assert "Reset Token" in token
    assert "set DATA_DIR" in database
    assert "No canvas answers" in canvas
    assert "correct PUBLIC_URL" in canvas


async def test_check_names_the_fix_for_no_token_a_newer_database_and_no_cloudflared(process, tmp_path):
    check = await process("--tunnel", "check", env={"DISCORD_TOKEN": "", "PATH": str(tmp_path)})
    with closing(sqlite3.connect(check.database)) as connection:
        connection.execute("PRAGMA user_version = 999")
    assert await check.run() == 1
    token, database, canvas = failures(check)
    assert "Put DISCORD_TOKEN" in token
    assert "Upgrade VisLang" in database
    assert "Install it" in canvas


async def test_check_warns_of_an_address_that_works_and_that_discord_will_refuse(process):
    port = scenes.free_port()
    check = await process("check", env={"PUBLIC_URL": f"http://localhost:{port}", "CANVAS_PORT": str(port)})
    assert await check.run() == 0
    assert check.output.splitlines()[-1].startswith("note  Canvas: Discord refuses")


async def test_check_tells_no_network_from_a_bad_token(process):
    check = await process("check", url=f"http://127.0.0.1:{scenes.free_port()}")
    assert await check.run() == 1
    (token,) = failures(check)
    assert "Check this machine's network" in token


async def test_a_data_folder_that_is_deleted_comes_back_in_time_for_a_crash(bot, club):
    await scenes.guessing(club)
    bot.data_dir.rename(bot.folder / "bin")
    shutil.rmtree(bot.folder / "bin")
    await bot.said("has been put back")
    await bot.kill()
    await scenes.start(bot)
    await scenes.finish(club)


async def test_healthz_follows_the_disk_with_no_game_running(wire, process, ann, channel):
    bot = await process(env=scenes.canvas())
    await scenes.start(bot)

    async def healthz():
        async with aiohttp.request("GET", f"{bot.env['PUBLIC_URL']}/healthz") as response:
            return response.status

    bot.limit_file_size(0)
    assert "cannot save" in (await wire.command(ann, channel, "game new").response()).content
    assert await healthz() == 503
    bot.limit_file_size(None)
    await bot.said("Saving works again")
    assert await healthz() == 200


async def test_a_backup_of_a_running_bot_can_be_restored_and_played_on(process, bot, club, tmp_path):
    await scenes.guessing(club)
    backup = await process("backup", str(tmp_path / "backup.db"), data_dir=bot.data_dir)
    assert await backup.run() == 0
    assert is_sound(tmp_path / "backup.db")
    await bot.kill()
    restored = await process()
    shutil.copy(tmp_path / "backup.db", restored.database)
    await scenes.start(restored)
    await scenes.finish(club)
