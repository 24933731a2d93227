"""The bot is played in a made-up language, and no English may show."""

from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest

from bot.demo.offline import offline_discord
from bot.language import using
from bot.rules.model.cards import Difficulty, Message
from bot.rules.model.refusals import Reason
from bot.rules.model.settings import Settings
from bot.rules.model.views import Phase
from bot.store import servers
from cogs.ui.controls import Verb
from cogs.ui.refusals import SENTENCES
from tests.cogs.club import PICTURE, Club, click, controls, labels, reply, text_of
from tests.cogs.conftest import no_bugs
from tests.cogs.daily.visitors import Visitor, next_day
from tests.cogs.party.guests import Guests
from tests.cogs.servers import add_bot
from tests.language.pseudo import pseudo_language
from tests.language.stray_english import Watch, is_english

__all__ = ["no_bugs"]

NAMES = ["Аня", "Юля", "Яша", "Даша", "Илья"]
DECK = "наши"
WORDS = ", ".join(f"слово {number}" for number in range(100, 160))


@asynccontextmanager
async def watched(folder, **options):
    """The server and its members have chosen Russian, whose catalogue is swapped for the made-up one."""
    with patch("bot.language.shipped._compiled", lambda code: pseudo_language()):
        async with offline_discord(folder, **options) as discord:
            discord.locales[None] = "ru"
            await discord.bot.db.write(servers.save_settings(discord.guild.id, Settings(language="ru")))
            members = [discord.add_member(name, manage_guild=name == NAMES[0]) for name in NAMES]
            club = Club(discord, members=members, channel=discord.guild.create_text_channel("игры"))
            watch = Watch(discord.env)
            with watch.pictures():
                await club.slash(club.dealer, "deck add", name=DECK, words=WORDS)
                yield club, watch


@pytest.fixture
def playing(tmp_path):
    @asynccontextmanager
    async def play(**options):
        async with watched(tmp_path, **options) as (club, watch):
            yield club
        assert len(watch.sent) > 5
        assert not (english := watch.english()), "\n".join(english)

    return play


async def confirm(club, member, command, verb):
    await click(member, reply(await club.slash(member, command)), verb)


def english_in_documents(club):
    texts = (club.document(name).decode() for name in ("album.md", "results.csv"))
    return [line for text in texts for line in text.splitlines() if is_english(line)]


async def look_around(club):
    for member in (club.dealer, club.members[1], club.members[2]):
        await club.discord.wait(2)
        for command in ("hand", "scoreboard", "game start", "game resume", "game join"):
            await club.slash(member, command)
    await club.slash(club.dealer, "game board")


@pytest.mark.parametrize(
    "options", [{"public_url": "http://127.0.0.1:9"}, {"message_content": False}], ids=["canvas", "no typing"]
)
async def test_a_whole_game_and_its_rematch(playing, options):
    async with playing(**options) as club:
        await club.gather(packs=DECK, cards_to_win=3, minutes=90, pace="by post")
        await club.slash(club.members[1], "game new")
        await club.press(club.members[1], Verb.START)
        await club.press(club.dealer, Verb.START)
        await club.press(club.dealer, Verb.RULES)
        await look_around(club)
        await club.draw()
        await club.slash(club.onlooker, "guess", text="нет")
        await club.press(club.illustrator, Verb.GUESS)
        await club.guess("мимо")
        await club.win()

        await club.reach("huddle")
        talker = club.senders[1]
        await talker.submit_modal(await club.press(talker, Verb.TALK), {"text": "парус"})
        await club.senders[0].send_dm("да")
        await look_around(club)
        await club.press(talker, Verb.PENCIL)
        hand = reply(await club.press(talker, Verb.HAND))
        await talker.submit_modal(await click(talker, hand, Verb.UPLOAD), {"file": ("1.png", PICTURE)})
        await club.guess(club.messages[0])
        await look_around(club)
        await club.guess(club.messages[1])

        await club.reach("guessing 2")
        await club.miss()
        while club.table:
            await club.step()
        assert club.post_with(Verb.REMATCH).attachments
        assert english_in_documents(club) == []
        for command in ("stats", "leaderboard", "privacy export"):
            await club.slash(club.members[1], command)
        await club.press(club.discord.add_member("Зоя"), Verb.REMATCH)
        await club.press(club.members[1], Verb.REMATCH)
        await confirm(club, club.member(club.game.dealer.id), "game end", Verb.END)
        assert club.table is None


async def test_a_party(playing):
    async with playing(public_url="http://127.0.0.1:9") as club:
        guests = Guests(club.discord, members=club.members, channel=club.channel)
        await guests.begin("Fog", packs=DECK, cards_to_win=3)
        await look_around(guests)
        await guests.all_draw()
        await look_around(guests)
        loser = guests.members[1]
        await guests.slash(loser, "guess", text="мимо")
        await guests.give_up(loser)
        await guests.all_guess()
        await look_around(guests)
        while guests.table:
            await guests.next_wave()
        assert english_in_documents(guests) == []


async def test_a_game_that_is_interrupted_in_every_way(playing):
    async with playing() as club:
        await club.start("Fog", packs=DECK, difficulty="hard")
        for file in (("1.png", b"1"), ("1.pdf", b"%PDF-1.7\n"), ("1.png", PICTURE[:200])):
            await club.slash(club.illustrator, "sketch", picture=file)
        await club.discord.send_by_dm(club.illustrator, "1.png", PICTURE)
        await club.guess("мимо")
        menus = reply(await club.press(club.illustrator, Verb.COUNT))
        typed = controls(menus)[0]
        await club.illustrator.select(menus, [typed.options[0].value], custom_id=typed.custom_id)
        await club.slash(club.dealer, "game pause")
        await look_around(club)
        await club.draw()
        await click(club.dealer, reply(await club.press(club.dealer, Verb.TAKE_DOWN)), Verb.TAKE_DOWN_SURE)
        await club.discord.restart(down_for=600)
        await club.skip()
        leaver = club.members[4]
        await club.press(leaver, Verb.LEAVE)
        await club.slash(leaver, "game leave")
        await club.slash(leaver, "game join")
        await club.slash(club.discord.add_member("Зоя"), "game join")
        await club.slash(club.dealer, "game kick", player=leaver)
        await club.slash(leaver, "game join")
        await club.slash(club.dealer, "game leave")
        await confirm(club, club.member(club.game.dealer.id), "game end", Verb.END)
        assert club.table is None


async def test_a_game_that_everyone_walks_away_from(playing):
    async with playing() as club:
        club.close_dms(club.members[1])
        await club.start("Glimpse", packs=DECK, dealer_plays=False)
        await club.press(club.dealer, Verb.HAND)
        await club.draw()
        assert club.game.phase is Phase.GUESSING
        await club.discord.wait(3 * 86400)
        assert club.table is None
        await club.slash(club.dealer, "game new", packs=DECK)
        await club.press(club.dealer, Verb.START)
        await club.discord.wait(86400)
        assert club.table is None


async def test_practice(playing, monkeypatch):
    packs = {DECK: [Message("кит", difficulty=Difficulty.EASY)]}
    monkeypatch.setattr("bot.engine.packs.built_in_packs", lambda language=None: packs)
    async with playing() as club:
        await club.slash(club.dealer, "practice", noise="нет")
        hand = reply(await club.slash(club.dealer, "practice", noise="Fog"))
        await club.slash(club.dealer, "sketch", picture=("1.png", b"1"))
        await club.slash(club.dealer, "sketch", picture=("1.png", PICTURE))
        await click(club.dealer, hand, Verb.UPLOAD)
        await club.dealer.send_dm("привет")


async def test_the_daily(playing):
    async with playing(public_url="http://127.0.0.1:9") as club:
        ada, bo = (Visitor(club.discord, name, club.channel) for name in ("Зоя", "Оля"))
        await ada.slash()
        await club.slash(club.dealer, "settings daily", channel=club.channel, timezone="Europe/Moscow")
        await ada.visit()
        await bo.slash()
        await bo.guess("мимо")
        await bo.guess(bo.messages[0])
        await bo.visit()
        await next_day(club.discord)
        await ada.slash()


async def test_decks_good_and_bad(playing):
    async with playing() as club:
        owner = club.dealer
        await club.slash(club.members[1], "deck add", name="чужие", words=WORDS)
        for name in (DECK, "*", "food"):
            await club.slash(owner, "deck add", name=name, words=WORDS)
        box = await club.slash(owner, "deck add", name="мало")
        await owner.submit_modal(box, {"text": "1. кит\n2. кот\n3. кит\n4. " + "я" * 81})
        for data in (b"", b"%PDF-1.7\n", b"PK\x03\x04", PICTURE, b"1\n" * 600_000, "кит\n".encode() * 300):
            await club.slash(owner, "deck add", name="файл", file=("1.txt", data), replace=True)
        await club.slash(owner, "deck list")
        await club.gather(packs="мало")
        await club.press(owner, Verb.START)
        for command in ("deck show", "deck export", "deck remove", "deck show"):
            await club.slash(owner, command, name=DECK)


async def test_settings_rules_and_privacy(playing):
    async with playing() as club:
        owner = club.dealer
        await club.slash(owner, "settings defaults", pace="quick", packs=DECK, minutes=30, difficulty="easy")
        for card in ("нет", "Fog", "On the hand"):
            await club.slash(owner, "settings noise", card=card, dealt=False)
        await club.slash(owner, "settings counting", allowed=False)
        await club.slash(owner, "game new", packs="нет")
        for command in (
            "settings show",
            "settings reset",
            "rules",
            "stats",
            "leaderboard",
            "hand",
            "game board",
        ):
            await club.slash(owner, command)
        for words in ("репа", ",", "!"):
            await club.slash(owner, "moderation add-words", words=words)
        await club.slash(owner, "moderation remove-words", words="нет")
        await club.slash(owner, "moderation built-in-words", filtered=False)
        for command in ("moderation block", "moderation unblock", "moderation unblock"):
            await club.slash(owner, command, member=club.members[1])
        await confirm(club, owner, "moderation remove-results", Verb.REMOVE_RESULTS)
        await club.slash(owner, "privacy show")
        await confirm(club, owner, "privacy forget", Verb.FORGET)


async def test_the_welcome_is_translated(tmp_path):
    async with watched(tmp_path) as (club, _):
        club.env.backend.edit_guild(club.discord.guild.id, {"system_channel_id": club.channel.id})
        await add_bot(club.discord)
        post = club.post_with(Verb.NEW)
        assert [line for line in [*text_of(post).splitlines(), *labels(post)] if is_english(line)] == []


async def test_english_is_noticed_wherever_it_shows(tmp_path, monkeypatch):
    """An entry that the language lacks shows in English, as one that missed the catalogue would."""
    async with watched(tmp_path) as (club, watch):
        assert watch.english() == []
        with monkeypatch.context() as patched:
            patched.setattr(pseudo_language().translations, "_catalog", {})
            await club.start("Fog", packs=DECK)
            await club.draw()
            await club.press(club.receivers[0], Verb.GUESS)
            await club.press(club.illustrator, Verb.COUNT)
    found = "\n".join(watch.english())
    post, embed, button, menu, modal, alt = (
        "draw your message",
        "highest total wins",
        "Give up",
        "Someone said aloud",
        "What is the message?",
        "as the text says",
    )
    for words in (post, embed, button, menu, modal, alt):
        assert words in found
    assert "Fog" in watch.lettered & set(watch.english())


def test_every_refusal_is_translated():
    with using(pseudo_language()):
        assert [reason for reason in Reason if is_english(str(SENTENCES[reason]))] == []
