"""Who is spoken to in which language, and in which a guess is judged."""

import json
from unittest.mock import patch

import pytest
from babel.messages import Catalog

from bot import command_sync
from bot.command_sync import payload as fresh_payload
from bot.decks.packs import built_in_packs
from bot.language import Language, _, using
from bot.language.cards import pack_name
from bot.language.shipped import codes, language
from bot.rules.model.refusals import Reason
from bot.store import decks
from cogs.ui import verdicts
from cogs.ui.controls import Verb
from cogs.ui.refusals import SENTENCES
from tests.cogs.club import PICTURE, Club, answers, controls, labels, privately, reply, text_of, verbs
from tests.cogs.computers import play, sharp_eyes
from tests.computer.stand_in import StandInEyes

GERMAN = "der Hund, die Katze, die Maus, das Haus, der Baum, die Blume, der Stuhl, der Tisch, die Lampe, "
GERMAN += "das Fenster, der Apfel, die Birne, das Brot, die Milch, das Wasser, das Feuer, die Wolke, "
GERMAN += "der Regen, der Schnee, die Sonne, der Mond, der Stern"
UMLAUTS = "Käse, Bär, Tür, Löwe, Schlüssel, Brücke, Käfer, Mütze, Würfel, Kühlschrank, Löffel, Möwe, "
UMLAUTS += "Mädchen, Bäcker, König, Gemüse, Hütte, Säge, Flöte, Kürbis, Rücken"


def said(code, sentence):
    with using(language(code)):
        return str(sentence() if callable(sentence) else sentence)


def join_in(code):
    return said(code, lambda: _("Join"))


def card_languages(club):
    return {card.language for card in club.game.cards}


async def test_a_table_has_one_language_and_each_reader_their_own(club):
    english, german, dutch = club.members[1:4]
    club.discord.locales.update({german.id: "de", dutch.id: "nl"})
    await club.gather(language="es")
    assert labels(club.posts()[-1])[0] == join_in("es") != "Join"
    assert card_languages(club) == {"es"}
    for member, code in (english, "en"), (german, "de"), (dutch, "es"):
        assert privately(await club.press(member, Verb.JOIN)).strip() == said(
            code, SENTENCES[Reason.ALREADY_SEATED]
        )


async def test_what_everyone_sees_of_an_answer_is_in_the_tables_language(club):
    club.discord.locales[None] = "de"
    await club.start(language="es")
    assert said("es", lambda: _("Upload")) in labels(club.dms(club.illustrator)[-1])
    await club.draw()
    assert labels(reply(await club.guess("xyz"))) == [said("es", lambda: _("Guess again"))]
    receiver = club.receivers[0]
    who = club.game.person(receiver.id)
    assert reply(await club.press(receiver, Verb.GIVE_UP)).content == said(
        "es", lambda: verdicts.gave_up(who).content
    )


async def test_a_dm_is_answered_in_the_language_that_its_writer_last_showed(club):
    club.discord.locales[club.dealer.id] = "ja"
    await club.slash(club.dealer, "rules")
    await club.dealer.send_dm("?")
    assert said("ja", lambda: _("You have nothing to draw just now.")) in club.dms(club.dealer)[-1].content


@pytest.mark.offline(eyes=StandInEyes)
async def test_a_lobby_with_no_language_offers_its_openers_and_the_way_back(club):
    club.discord.locales[club.dealer.id] = "es-419"
    await club.gather(computers=1)
    assert {"Join", said("es", lambda: _("Play in English"))} <= set(labels(club.posts()[-1]))
    await club.press(club.members[1], Verb.LANGUAGE)
    assert card_languages(club) == {"en"}
    await club.press(club.dealer, Verb.LANGUAGE)
    (post,) = club.posts()
    assert {join_in("es"), "Play in English"} <= set(labels(post))
    assert card_languages(club) == {"es"}
    assert club.game.doodles
    await club.press(club.dealer, Verb.LANGUAGE)
    assert (labels(club.posts()[-1])[0], card_languages(club)) == ("Join", {"en"})


@pytest.mark.parametrize("default", ["en", "ru"])
async def test_a_server_that_has_chosen_is_offered_nothing_and_keeps_its_choice(club, manager, default):
    club.discord.locales[club.dealer.id] = "es-ES"
    await club.slash(manager, "settings defaults", language=default)
    await club.slash(manager, "settings reset")
    await club.gather()
    assert labels(club.posts()[-1])[0] == join_in(default)
    assert Verb.LANGUAGE not in verbs(club.posts()[-1])


async def test_a_tables_language_outlives_a_restart_and_a_rematch(club):
    await club.start(language="de", cards_to_win=1)
    await club.discord.restart(down_for=30)
    while club.table:
        await club.step()
    await club.press(club.dealer, Verb.REMATCH)
    assert (labels(club.posts()[-1])[0], card_languages(club)) == (join_in("de"), {"de"})


async def test_built_in_cards_can_be_in_another_language_than_the_table(club):
    await club.gather(card_language="es")
    assert card_languages(club) == {"es"}
    assert "**Guess in this language:** Spanish." in text_of(club.posts()[-1])


async def test_whoever_comes_late_or_asks_is_told_how_to_spell(club, manager):
    await club.slash(manager, "deck add", name="a", words=GERMAN, exact=True)
    await club.start(packs="a")
    for command in "game join", "rules":
        told = privately(await club.slash(manager, command))
        assert "**Guess in this language:** German. Spelling must be exact" in told
        assert "slips" not in told


async def test_a_language_without_spaces_has_no_count_of_words(club):
    await club.start(card_language="ja")
    await club.draw()
    assert "what did" in club.posts()[-1].content
    assert "word" not in club.posts()[-1].content


async def test_of_two_columns_the_one_in_the_language_that_is_asked_for_holds_the_cards(club, manager):
    sheet = ("words.csv", b"Englisch,Spanisch\ndog,perro\ncat,gato\nhouse,casa\n")
    assert labels(reply(await club.slash(manager, "deck add", name="a", file=sheet))) == ["Use “Spanisch”"]
    await club.slash(manager, "deck add", name="b", file=sheet, language="Spanish")
    cards = await decks.cards(club.discord.bot.db, club.discord.guild.id, "b")
    assert [card.text for card in cards] == ["perro", "gato", "casa"]


async def test_a_pack_goes_by_its_name_in_any_language(club):
    await club.gather(language="ru", packs=f"{said('ru', lambda: pack_name('animals'))}、food")
    assert club.game.settings.packs == ("animals", "food")
    assert said("ru", lambda: pack_name("food")) in text_of(club.posts()[-1])


async def judging(club):
    return await decks.judging(club.discord.bot.db, club.discord.guild.id)


async def test_a_decks_language_is_detected_said_and_can_be_changed(club, manager):
    assert "Its language: **German**" in privately(
        await club.slash(manager, "deck add", name="a", words=GERMAN)
    )
    assert "**Dutch**" in privately(await club.slash(manager, "deck edit", name="a", language="dutch"))
    assert "must be exact" in privately(await club.slash(manager, "deck edit", name="a", exact=True))
    assert "no language called" in privately(
        await club.slash(manager, "deck edit", name="a", language="Elvish")
    )
    assert "Manage Server" in privately(await club.slash(club.dealer, "deck edit", name="a", language="fr"))
    assert "cannot be changed" in privately(await club.slash(manager, "deck edit", name="food", exact=True))
    assert await judging(club) == {"a": ("nl", True)}
    await club.slash(manager, "deck add", name="a", words=GERMAN, replace=True)
    assert await judging(club) == {"a": ("nl", True)}


async def test_the_box_keeps_the_language_that_was_asked_for(club, manager):
    box = await club.slash(manager, "deck add", name="a", language="espanol", exact=True)
    await manager.submit_modal(box, {"text": GERMAN})
    assert await judging(club) == {"a": ("es", True)}


@pytest.mark.parametrize(("exact", "mark"), [(False, verdicts.RIGHT), (True, verdicts.WRONG)])
async def test_a_teacher_can_ask_for_exact_spelling(club, manager, exact, mark):
    await club.slash(manager, "deck add", name="a", words=UMLAUTS, exact=exact)
    await club.start(packs="a")
    await club.draw()
    typed = club.messages[0].translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"}))
    assert answers(await club.guess(typed))[0].content.startswith(mark)


async def test_two_messages_are_won_in_one_guess_in_the_decks_language(club, manager):
    await club.slash(manager, "deck add", name="a", words=GERMAN)
    await club.start(packs="a")
    await club.reach("guessing 2")
    await club.guess(" und ".join(message.split()[1] for message in club.messages))
    assert club.game.rounds[-1].found


@pytest.mark.offline(public_url="https://example.org")
async def test_a_canvas_link_is_in_the_language_of_its_post(club):
    club.discord.locales[None] = "de"
    await club.start(language="ja")
    in_dm, asked_for = club.dms(club.illustrator)[-1], reply(await club.press(club.illustrator, Verb.HAND))
    assert controls(in_dm)[0].url.startswith("https://example.org/?lang=ja#")
    assert controls(asked_for)[0].url.startswith("https://example.org/?lang=de#")


@pytest.mark.offline(eyes=StandInEyes)
@pytest.mark.parametrize("code", codes()[1:])
async def test_one_person_plays_computers_in_each_language_and_nothing_is_cut(discord, code):
    def whole(words, limit):
        assert len(words) <= limit, words
        return words

    club = Club(discord, 1)
    discord.locales[None] = code
    with patch("cogs.ui.post.clip", whole), patch("cogs.ui.controls.fitted", whole):
        await club.gather(language=code, computers=2, cards_to_win=1, mode="party")
        await club.press(club.dealer, Verb.START)
        sharp_eyes(club)
        await play(club)
    rounds_ = [turn["rounds"][0] for turn in json.loads(club.document("game.json"))["turns"]]
    cards = {card.text for pack in built_in_packs(code).values() for card in pack}
    assert [(each["outcome"], each["messages"][0] in cards) for each in rounds_] == [("received", True)] * 3


def texts(payload):
    """Each name, description and choice, with its translations."""
    for key in "name", "description":
        if key in payload:
            yield key, payload[key], payload.get(f"{key}_localizations") or {}
    for part in (*payload.get("options", ()), *payload.get("choices", ())):
        yield from texts(part)


async def test_commands_are_described_in_every_language_within_discords_limits(discord):
    locales = {"es-ES", "es-419", "pt-BR", "fr", "de", "it", "pl", "tr", "ru", "ja"}
    for command in await fresh_payload(discord.bot.tree):
        parts = list(texts(command))
        assert all(found.keys() == locales for key, _text, found in parts if key == "description")
        longest = [max(map(len, (english, *found.values()))) for _key, english, found in parts]
        assert max(longest) <= 100
        assert sum(longest) <= 8000
        assert not command.get("name_localizations")
    (game,) = (each for each in await fresh_payload(discord.bot.tree) if each["name"] == "game")
    assert any(
        found.get("de") == said("de", lambda: _("The table's language")) for *_rest, found in texts(game)
    )


async def test_a_changed_translation_is_synced_and_nothing_else_is(discord, monkeypatch):
    def syncs():
        return sum(
            request.method == "PUT" and request.path.endswith("/commands")
            for request in discord.env.http_requests
        )

    monkeypatch.setattr(command_sync, "payload", fresh_payload)
    before = syncs()
    await command_sync.sync_commands(discord.bot, discord.bot.db)
    assert syncs() == before
    corrected = Catalog(locale="de", fuzzy=False)
    corrected.add("How to play", "So geht's")
    with patch("bot.language.shipped._compiled", lambda code: Language.of(code, corrected)):
        await command_sync.sync_commands(discord.bot, discord.bot.db)
    assert syncs() == before + 1


@pytest.mark.parametrize("mode", ["tabletop", "party"])
async def test_the_sketch_says_in_which_language_it_is_guessed(club, mode):
    await club.start(card_language="es", mode=mode)
    for member in club.members if mode == "party" else [club.illustrator]:
        await club.slash(member, "sketch", picture=("sketch.png", PICTURE))
    sketch = club.dms(club.dealer)[-1] if mode == "party" else club.posts()[-1]
    assert "**Guess in this language:** Spanish." in sketch.content
