"""The buttons under the reply to `/deck add`."""

import discord

from bot.store import decks
from tests.cogs.club import controls, labels, privately, reply, text_of

SHEET = ("unit.csv", "Türkçe;Almanca\nokul, mektep;Schule\nelma;Apfel\ndoktor, hekim;Arzt".encode())


async def add(club, manager, file=SHEET, **options):
    return reply(await club.slash(manager, "deck add", name="unit", file=file, **options))


async def stored(club):
    cards = await decks.cards(club.discord.bot.db, club.discord.guild.id, "unit")
    return cards and (cards[0].language, *(card.answers for card in cards))


async def lists_kept(club):
    return len(await club.discord.bot.db.read("SELECT 1 FROM deck_sources"))


async def test_a_press_reads_the_list_another_way_also_after_a_restart_and_another_goes_back(club, manager):
    post = await add(club, manager)
    first = await stored(club)
    assert first == ("tr", ("okul", "mektep"), ("elma",), ("doktor", "hekim"))
    assert "**okul**, also won by “mektep”" in text_of(post)
    await club.discord.restart(down_for=3600)
    await manager.click(post, label="Only “okul”")
    assert await stored(club) == ("tr", ("okul",), ("elma",), ("doktor",))
    await manager.click(post, label="Use “Almanca”")
    assert await stored(club) == ("de", ("Schule",), ("Apfel",), ("Arzt",))
    assert "**Schule**" in text_of(post)
    await manager.click(post, label="Use “Türkçe”")
    await manager.click(post, label="“okul” or “mektep” wins")
    assert await stored(club) == first


async def test_a_language_that_was_named_stays_with_its_column(club, manager):
    post = await add(club, manager)
    await club.slash(manager, "deck edit", name="unit", language="az", exact=True)
    for label, language in ("Only “okul”", "az"), ("Use “Almanca”", "de"), ("Use “Türkçe”", "az"):
        await manager.click(post, label=label)
        assert await decks.judging(club.discord.bot.db, club.discord.guild.id) == {"unit": (language, True)}


async def test_many_columns_get_a_menu(club, manager):
    rows = [["Word", *"bcdefgh"], *([f"{word} {letter}" for letter in "abcdefgh"] for word in ("owl", "fox"))]
    post = await add(club, manager, ("wide.csv", "\n".join(map(",".join, rows)).encode()))
    (menu,) = (each for each in controls(post) if hasattr(each, "options"))
    await manager.select(post, ["8"], custom_id=menu.custom_id)
    assert (await stored(club))[1:] == (("owl h",), ("fox h",))


async def test_a_list_with_every_doubt_fits_a_post(club, manager):
    rows = ["Pets:\t", "a - b\tx", "sofa|couch\ty", "yes, no\tz", "lorry/truck\tw"]
    post = await add(club, manager, ("all.tsv", "\n".join(rows).encode()))
    assert len(post.message.components) == 5


async def test_only_a_manager_can_press(club):
    role = club.discord.guild.create_role("Teachers", permissions=discord.Permissions(manage_guild=True))
    teacher = club.discord.guild.add_member(club.env.create_user("teacher"), roles=[role])
    post = await add(club, teacher)
    before = await stored(club)
    club.env.backend.get_member(club.discord.guild.id, teacher.id).role_ids.clear()
    assert "Manage Server" in privately(await teacher.click(post, label="Use “Almanca”"))
    assert await stored(club) == before


async def test_an_old_button_leaves_a_replaced_or_removed_deck_alone(club, manager):
    old = await add(club, manager)
    plain = await add(club, manager, ("plain.txt", b"kite\nwhale"), replace=True, language="en")
    assert (labels(plain), await lists_kept(club)) == ([], 0)
    assert "new buttons" in privately(await manager.click(old, label="Use “Almanca”"))
    assert await stored(club) == ("en", ("kite",), ("whale",))
    post = await add(club, manager, replace=True)
    await club.slash(manager, "deck remove", name="unit")
    assert "new buttons" in privately(await manager.click(post, label="Use “Almanca”"))
    assert (await stored(club), await lists_kept(club)) == (None, 0)


async def test_the_list_is_deleted_after_a_day_and_the_deck_stays(club, manager):
    post = await add(club, manager)
    before = await stored(club)
    assert await lists_kept(club) == 1
    await club.discord.restart(down_for=decks.SOURCE_SECONDS + 1)
    assert "new buttons" in privately(await manager.click(post, label="Use “Almanca”"))
    assert (await stored(club), await lists_kept(club)) == (before, 0)


async def test_a_reading_that_gives_no_cards_changes_nothing(club, manager):
    post = await add(club, manager, ("links.csv", b"Word,Source\nowl,https://a.org/1\nfox,https://a.org/2"))
    assert "no cards" in privately(await manager.click(post, label="Use “Source”"))
    assert (await stored(club))[1:] == (("owl",), ("fox",))
    assert "Use “Source”" in labels(post)
