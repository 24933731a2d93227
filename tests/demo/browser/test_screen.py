"""What the visitor types and presses, and what their screen shows for it."""

import io
import re
from html import unescape
from typing import get_args

import discord
import pytest
from msgspec.structs import replace

from bot.demo import players
from bot.demo.browser.forms import BadInput
from bot.demo.browser.hints import hint
from bot.demo.doodles import doodle
from bot.demo.script import REMATCH_PAUSE
from bot.rules.model.settings import Pace
from bot.rules.model.views import Phase
from cogs.ui.controls import Verb
from tests.demo.browser.rooms import Seat, play_until, room_in_a_task


@pytest.fixture
async def seat(tmp_path):
    async with room_in_a_task(tmp_path) as (room, _):
        yield Seat(room)


async def test_the_bots_advice_works_as_it_is_typed(seat):
    await seat.end_game()
    words = ", ".join(f"word {a}{b}" for a in "bcdfgh" for b in "aeiou")
    await seat.type(f"/deck add name:my words words:{words}")
    advice = re.search("<code>(/game new.*?)</code>", seat.posts()[-1]["html"])[1]
    assert await seat.type(f"{advice} Pace: quick dealer_plays:false cards_to_win:2") is None
    settings = seat.game.settings
    assert (settings.packs, settings.pace) == (("my words",), Pace.QUICK)
    assert (settings.dealer_plays, settings.cards_to_win) == (False, 2)


@pytest.mark.parametrize("line", ["/deck add name:pets", "/Deck Add pets"])
async def test_a_deck_gets_its_name_and_a_paste_that_fills_the_box(seat, line):
    box = (await seat.type(line)).fields[0]
    paste = "\n".join(f"pet number {n}" for n in range(400))[: box.longest]
    await seat.screen.submit({box.name: paste.replace("\n", "\r\n")})
    assert "packs:pets<" in seat.posts()[-1]["html"]


async def test_a_form_asks_for_what_is_missing_and_keeps_what_was_typed(seat):
    form = await seat.type('/deck add words:cat, "dog" replace:true')
    assert 'value="cat, &quot;dog&quot;"' in form.html()
    assert '<option value="True" selected>' in form.html()
    with pytest.raises(BadInput, match="name cannot be left empty"):
        await seat.screen.submit({"words": "cat"})


async def test_a_mistyped_command_is_refused_in_plain_words_and_does_nothing(seat):
    before = seat.posts()
    for line, refusal in {
        "/game new deck:animals": "no option “deck”. This command has mode, pace, packs",
        "/deck add name:pets word:cat": "no option “word”",
        "/deck add name:a name:b": "only once",
        f"/deck add name:{'a' * 33}": "name takes up to 32 characters",
        "/game new pace:warp": "one of these: Quick, Normal",
        "/game new cards_to_win:99": "from 1 to 10",
        "/game new cards_to_win:two": "from 1 to 10",
        "/game kick Zed": "Ada, Bo",
        "/game kick Ada player:Bo": "no option left for “Ada”",
        "/game leave now": "takes nothing",
    }.items():
        with pytest.raises(BadInput, match=refusal):
            await seat.type(line)
    assert seat.posts() == before


async def test_a_guess_may_hold_a_colon_and_a_player_may_be_mentioned(seat):
    await seat.type("/game kick player:@bo")
    assert len(seat.game.kicked) == 1
    await seat.type("/guess note: a kite")
    assert "used /guess" in seat.posts()[-1]["html"]


async def test_a_button_that_has_gone_gets_a_sentence(seat):
    await seat.type("/game end")
    button = seat.button(Verb.END)
    await seat.screen.press("channel", *button, "")
    with pytest.raises(BadInput, match="no longer offers"):
        await seat.screen.press("channel", *button, "")


async def test_no_answer_to_a_command_shows_raw_markup(seat):
    await seat.type("/settings noise card:Fog dealt:False")
    assert "<s>Fog</s>" in seat.posts()[-1]["html"]
    for command in seat.screen.view()["panes"]["channel"]["commands"]:
        await seat.room.discord.wait(10)  # past the throttle
        if (form := await seat.type(f"/{command}")) and not form.missing({}):
            await seat.screen.submit({})
    shown = "".join(post["html"] for post in seat.posts())
    text = unescape(re.sub("<[^>]*>", "", shown.replace("<p", "\n<p")))
    assert "used /rules" in text
    assert re.findall(r"[*`\\]|~~|__|\|\||\]\(|<[@#/t]|^(?:-?#+|>|-) ", text, re.MULTILINE) == []


@pytest.mark.parametrize("way", ["edit", "follow-up"])
async def test_a_deferred_answer_takes_the_place_of_thinking(seat, way):
    tree, meanwhile = seat.room.discord.bot.tree, []

    @tree.command()
    async def slow(interaction: discord.Interaction):
        await interaction.response.defer(ephemeral=True, thinking=True)
        meanwhile.extend([seat.posts()[-1], seat.screen.version])
        file = discord.File(io.BytesIO(doodle("kite")), "kite.png")
        embed = discord.Embed(title="A kite").set_image(url="attachment://kite.png")
        if way == "edit":
            await interaction.edit_original_response(embed=embed, attachments=[file])
        else:
            await interaction.followup.send(embed=embed, file=file, ephemeral=True)

    await tree.sync()
    await seat.type("/slow")
    (thinking, version), answer = meanwhile, seat.posts()[-1]
    assert "is thinking" in thinking["html"]
    assert answer["id"] == thinking["id"]
    assert seat.screen.version != version
    assert re.search("used /slow.*A kite</p><img.*Only you", answer["html"])
    assert "is thinking" not in answer["html"]


@pytest.mark.parametrize("leaves", [True, False])
async def test_a_rematch_leaves_time_to_leave(seat, leaves):
    await seat.press(Verb.JOIN)
    await play_until(seat.room, lambda game: game.phase is Phase.GUESSING)
    await seat.type(seat.game.rounds[-1].messages[0].text)
    await seat.end_game()
    await seat.press(Verb.REMATCH)
    assert seat.game.dealer.id != seat.room.visitor.id
    for _ in range(15):
        await seat.room.pass_time(1)
    assert seat.game.phase is Phase.LOBBY
    assert "Press Leave" in seat.hint()
    if leaves:
        await seat.press(Verb.LEAVE)
    for _ in range(REMATCH_PAUSE):
        await seat.room.pass_time(1)
    assert (seat.game.phase is Phase.LOBBY) == leaves


async def test_buttons_keep_their_rows(seat):
    await seat.press(Verb.JOIN)
    await play_until(seat.room, lambda game: game.phase is Phase.GUESSING)
    rows = seat.posts()[-1]["html"].split('class="controls"')[1:]
    assert [re.findall(r'data-control="([\w-]+)', row)[0] for row in rows] == [Verb.GUESS, Verb.COUNT]


async def test_the_hint_offers_only_what_the_seat_can_do(seat):
    guest, dealer = seat.room.visitor, seat.room.players.dealer
    await seat.press(Verb.JOIN)
    seat.room.sit(dealer)
    assert "Press Start" in seat.hint()
    await seat.type("/game kick Guest")
    seat.room.sit(guest)
    assert "Take another seat" in seat.hint()


async def test_scripted_players_find_a_button_whatever_its_label(seat):
    assert set(get_args(players.Verb)) <= set(Verb)
    room = seat.room
    for message in room.discord.env.backend.messages[room.players.channel.id].values():
        for row in message.components:
            for control in row["components"]:
                control["label"] = "Mitspielen"
    await room.players.press(room.visitor, "join")
    assert seat.game.is_here(room.visitor.id)


async def test_the_form_of_deck_add_takes_as_many_words_as_discord_does(seat):
    form = await seat.type("/deck add")
    assert 'name="words" maxlength="6000"' in form.html()


@pytest.mark.parametrize(("guesses", "advice"), [(None, "Type what you see"), (3, "press Guess")])
async def test_the_hint_says_to_type_only_where_typing_counts(seat, guesses, advice):
    await seat.press(Verb.JOIN)
    await play_until(seat.room, lambda game: game.phase is Phase.GUESSING)
    (round_,) = seat.game.live
    game = replace(seat.game, rounds=(replace(round_, noise=replace(round_.noise, guesses=guesses)),))
    assert advice in hint(game, seat.room.visitor.id, scripted=True)
