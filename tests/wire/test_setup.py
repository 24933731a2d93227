"""Set-up as an owner meets it: through a terminal, against the stand-in."""

import asyncio
import socket
from contextlib import AsyncExitStack

import pytest

from bot.client import PERMISSIONS, invite_link
from bot.config import Config, load_config
from tests.wire import scenes
from tests.wire.terminal import CTRL_C, CTRL_D, Terminal

MEMBERS_LIMITED, CONTENT_LIMITED, BADGE, KICK = 1 << 15, 1 << 19, 1 << 23, 1 << 1
# The program lands where the PATH does not lead.
BREW = """#!/bin/sh
echo "brew was given: $*"
/bin/mkdir "$HOMEBREW_PREFIX/bin" && /bin/cp "$0" "$HOMEBREW_PREFIX/bin/cloudflared"
"""


@pytest.fixture
async def terminal(wire):
    """For a new application. Nothing may print a traceback or the token."""
    wire.settings.application_flags, wire.settings.deadline, wire.settings.keep_uploads = 0, 60, True
    made = []
    async with AsyncExitStack() as stack:

        async def terminal(*arguments, saved=None, brew=False, **options):
            made.append(owner := await stack.enter_async_context(Terminal(wire, *arguments, **options)))
            owner.env_file.write_text(saved or f"CANVAS_PORT={scenes.free_port()}\nCOMPUTERS=no\n")
            if brew:
                owner.env["HOMEBREW_PREFIX"] = str(owner.folder)
                (owner.programs / "brew").write_text(BREW)
                (owner.programs / "brew").chmod(0o755)
            await owner.start()
            return owner

        yield terminal
    for owner in made:
        assert "Traceback" not in owner.output
        assert wire.settings.token not in owner.output


def saved(owner):
    return load_config(owner.env_file, {})


async def test_a_first_start_corrects_each_wrong_answer_and_goes_on_into_a_game(wire, terminal):
    owner = await terminal()
    url = f"http://127.0.0.1:{saved(owner).canvas_port}"
    for question, answer in [
        ("for the demo", "my token"),
        ("for the demo", "123456789"),
        ("for the demo", "an.old.token"),
        ("for the demo", wire.settings.token * 2),
        ("Go ahead?", "perhaps"),
        ("Go ahead?", ""),
        ("choice [1]", "5"),
        ("choice [1]", ""),
        ("choice [4]", "3"),
        ("Address", "my address"),
        ("Address", "localhost:8080"),
        ("anyway?", ""),
        ("choice [4]", "3"),
        ("Address", url),
        ("proxy", "Y"),
    ]:
        await owner.answer(question, answer)
    await owner.said(f"The canvas is at {url}")
    for words in (
        *("odd characters", "not the Application ID", "does not accept that token", "Type yes or no"),
        *("from 1 to 4", "not on this computer yet", "not a web address", "Discord refuses a link"),
    ):
        assert words in owner.words
    assert owner.words.count(invite_link(wire.world.bot.id)) == 1
    assert "intent is off" not in owner.words
    assert (saved(owner).token, saved(owner).public_url) == (wire.settings.token, url)
    assert owner.env_file.stat().st_mode & 0o777 == 0o600
    club = await scenes.club(wire)
    await scenes.guessing(club)
    owner.press(CTRL_C)
    assert await owner.exited() == 0
    await owner.start()
    await owner.said("Connected as", times=2)
    assert owner.words.count("Setting up") == 1


async def test_enter_at_each_question_starts_the_bot_on_a_computer_without_cloudflared(wire, terminal):
    owner = await terminal()
    await owner.answer("for the demo", wire.settings.token)
    for question in ("Go ahead?", "choice [1]", "choice [4]"):
        await owner.answer(question)
    await owner.said("The canvas is off")
    assert "To add the canvas later" in owner.words
    assert wire.gateway.online


async def test_it_installs_cloudflared_keeps_what_is_not_its_own_and_can_be_run_again(wire, terminal):
    theirs = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
    kicks = {"oauth2_install_params": {"scopes": ["bot"], "permissions": str(KICK)}}
    wire.settings.application_flags = MEMBERS_LIMITED | BADGE
    wire.settings.application = {"integration_types_config": {"0": kicks, "1": theirs}}
    mine = f"# mine\nCANVAS_PORT={scenes.free_port()}\n"
    owner = await terminal("setup", saved=mine, brew=True)
    for question, answer in [("demo", wire.settings.token), ("Go ahead?", ""), ("choice", ""), ("now?", "")]:
        await owner.answer(question, answer)
    await owner.answer("Download it?", "no")
    assert await owner.exited() == 0
    assert "brew was given: install cloudflared" in owner.words
    assert owner.words.endswith(invite_link(wire.world.bot.id))
    ours = {"scopes": ["applications.commands", "bot"], "permissions": str(PERMISSIONS.value | KICK)}
    assert wire.settings.application_flags == MEMBERS_LIMITED | BADGE | CONTENT_LIMITED
    assert wire.settings.application == {
        "install_params": ours,
        "integration_types_config": {"0": {"oauth2_install_params": ours}, "1": theirs},
    }
    await owner.start()
    await owner.answer("to keep it")
    await owner.answer("choice [1]")
    assert await owner.exited() == 0
    assert wire.stats.requests["edit_application"] == 2
    assert (
        owner.env_file.read_text() == f"{mine}DISCORD_TOKEN={wire.settings.token}\nTUNNEL=yes\nCOMPUTERS=no\n"
    )


async def test_ctrl_c_at_any_question_keeps_the_answers_and_the_next_start_goes_on(wire, terminal):
    async def stop_at(last, key=CTRL_C, code=130):
        owner = await terminal(saved=f"CANVAS_PORT={taken.getsockname()[1]}", brew=True)
        for question, answer in script[:last]:
            await owner.answer(question, answer)
        await owner.answer(script[last][0], key)
        assert await owner.exited() == code
        assert "Set-up stopped" in owner.words
        assert saved(owner) == Config(
            token=wire.settings.token if last else "", canvas_port=taken.getsockname()[1]
        )
        return owner

    script = [
        *(("demo", wire.settings.token), ("Go ahead?", "no"), ("choice", "1"), ("Run it now?", "no")),
        *(("choice", "3"), ("Address", "my-pc"), ("anyway?", "yes"), ("proxy", ""), ("Port", "")),
    ]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for pair in ((0, 1), (2, 3), (5, 6), (7, 8)):
            await asyncio.gather(*map(stop_at, pair))
        owner = await stop_at(1, CTRL_D, 2)
    assert wire.stats.requests["edit_application"] == 0
    await owner.start()
    await owner.answer("to keep it")
    await owner.answer("Go ahead?", "no")
    await owner.answer("choice", "4")
    await owner.answer("Download it?", "no")
    await owner.said("Connected as")


async def test_a_refusal_says_what_to_do_by_hand_and_an_overriding_variable_is_named(wire, terminal):
    wire.faults.inject("PATCH", "/applications/@me", code=50035, when=lambda request: "flags" in request.body)
    wire.settings.application = {"integration_types_config": {"0": {}, "1": {}}}
    owner = await terminal("setup", env={"TUNNEL": "1", "DISCORD_TOKEN": wire.settings.token})
    for question, answer in [("to keep it", ""), ("Go ahead?", "yes"), ("choice", "4")]:
        await owner.answer(question, answer)
    assert await owner.exited() == 0
    assert "Discord refused (Invalid Form Body)" in owner.words
    assert f"/applications/{wire.world.bot.id}/bot" in owner.words
    assert "The Add App button works" in owner.words
    assert wire.settings.application["integration_types_config"]["1"] == {}
    assert "TUNNEL is also set in this computer's environment" in owner.words
    assert not saved(owner).token


@pytest.mark.parametrize("theirs", [{"bot_public": False}, {"custom_install_url": "https://a.example"}])
async def test_an_application_with_its_own_way_in_keeps_its_install_settings(wire, terminal, theirs):
    wire.settings.application = dict(theirs)
    owner = await terminal("setup")
    for question, answer in [("demo", wire.settings.token), ("Go ahead?", ""), ("choice", "4")]:
        await owner.answer(question, answer)
    assert await owner.exited() == 0
    assert (wire.settings.application, wire.settings.application_flags) == (theirs, CONTENT_LIMITED)


async def test_a_token_that_cannot_be_checked_is_not_lost(wire, terminal):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        owner = await terminal(url=f"http://127.0.0.1:{closed.getsockname()[1]}")
        await owner.answer("demo", wire.settings.token)
        assert await owner.exited() == 1
    assert "Discord cannot be reached" in owner.words
    assert saved(owner).token == wire.settings.token
