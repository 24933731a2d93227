"""A party's page in Chromium, on the real engine."""

import pytest
from msgspec.structs import replace

from bot.decks.noise import noise_cards
from bot.language import using
from bot.rules.model import actions
from bot.rules.model.cards import Message
from bot.rules.model.events import GameEnded
from bot.rules.model.show_views import BeatKind
from bot.rules.model.views import Person, Phase, Presence
from bot.store import sketches
from bot.store.finales import KEPT_SECONDS
from tests.browser import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, expect, shared_loop
from tests.canvas.artist import Ink, across
from tests.canvas.party import reword, venue_at
from tests.canvas.test_language import shows
from tests.language.pseudo import disguised, pseudo_language

pytestmark = shared_loop

RUSSIAN = {**PHONE, "locale": "ru"}
"""A browser does not know the made-up language, and joins lists in its own."""


async def stored(party, who):
    return await sketches.drawn(party.venue.db, party.game.id, party.outgoing(who).key)


async def inked(party, who):
    """Which of the test's level strokes the sent sketch has."""
    picture = Ink(await stored(party, who))
    return set(picture.lines())


async def test_three_pages_play_a_whole_party_without_going_back_to_discord(venue, visitors):
    party = await venue.party(noise="upside-down", cards_to_win=2)
    devices = zip(party.people, (PHONE, DESKTOP, PHONE_ON_ITS_SIDE), strict=True)
    guests = {who: await party.open(visitors, who, device) for who, device in devices}
    ada = guests[party.people[0]]
    sender, receiver = guests[party.sender(ada.who)], guests[party.receiver(ada.who)]
    loads = []
    for guest in guests.values():
        await guest.ready()
        guest.page.on("load", loads.append)

    # Ada swaps, sends, and draws on.
    unknown = party.outgoing(ada.who).messages[0].text
    await ada.press("Swap", "Sure?")
    await expect(ada.page.locator("#swap")).to_be_hidden()
    assert party.outgoing(ada.who).messages[0].text != unknown
    await ada.sees(party.outgoing(ada.who).messages[0].text, "#messages")
    await ada.draw(*across(200))
    await ada.send()
    await ada.sees("Waiting for Bo and Cy.", "#party-awaited")
    await ada.press("Draw on")
    await ada.ready()
    await ada.draw(*across(400))
    await ada.send()
    assert await inked(party, ada.who) == {200, 400}
    for guest in (sender, receiver):
        await guest.draw(*across(200))
        await guest.send()

    # She gives up, and counts a guess at her own. The third sketch is found.
    await expect(ada.page.locator("#party-title")).to_have_text(f"What did {sender.who.name} draw?")
    await ada.has_picture()
    await ada.press("Give up", "Sure?")
    await receiver.guess("<b>two lines</b>")
    await receiver.sees("<b>two lines</b>", "#guesses .wrong")
    await ada.sees("<b>two lines</b>", "#guesses .wrong")
    await ada.page.locator("#guesses .wrong .counters button").dblclick()
    await receiver.sees("You got Ada’s sketch!", "#party-aside")
    await sender.guess(party.incoming(sender.who).messages[0].text)
    await ada.sees("The show")

    await party.run_to(BeatKind.SCORES)
    await ada.sees("You draw a round 2 next.", "#party-note")
    await sender.sees("Your sketch stays secret", "#party-note")
    await ada.sees("15", "#party-scores .own")
    await ada.press("The album")
    await ada.page.locator(".tile.own .opener").click()
    await ada.sees("Ada counted “<b>two lines</b>”.", "#viewer .aside")
    await party.next_beat()

    # A fresh sheet for each, and Ada's has the first sketch under it.
    for guest in guests.values():
        await guest.ready()
        assert (await guest.ink()).box() is None
        assert await guest.page.locator("#first-sketch").is_visible() == (guest is ada)
        await guest.draw(*across(600))
        await guest.send()
    assert [await inked(party, guest.who) for guest in (ada, sender)] == [{200, 600}, {600}]
    for who, guest in guests.items():
        for message in party.incoming(who).messages:
            await guest.guess(message.text)
    await ada.sees("The show")
    second = party.outgoing(ada.who)
    for key, badge, reports in ((second.key - 1, "For you", 1), (second.key, "Yours", 0)):
        while party.game.party.beat.round != key:
            await party.next_beat()
        await ada.sees(badge, f'#show [data-round="{key}"] .badge')
        await expect(ada.page.locator("#show .report")).to_have_count(reports)
    await ada.press("Skip the show", "Sure?")

    for guest in guests.values():
        await expect(guest.page.locator("#party-scores tbody tr")).to_have_count(3)
        await expect(guest.page.locator(".tile")).to_have_count(5)
    await venue.settle()
    (winner,) = venue.screen.shown(GameEnded)[0].event.scores.winners
    for who, guest in guests.items():
        await guest.sees("You win!" if who == winner else f"{winner.name} wins!")
    assert (party.game.phase, loads) == (Phase.OVER, [])


async def test_a_photo_from_discord_stays_unless_the_player_draws_after_it(venue, visitors):
    party = await venue.party()
    ada = await (await party.open(visitors, party.people[0])).ready()
    await ada.draw(*across(200))
    await ada.saved()
    await party.upload(ada.who)
    photo = await stored(party, ada.who)
    await ada.press("Draw a new one")
    await ada.sees("What you sent stays unless you draw", "#status")
    await ada.press("Keep what I sent")
    await ada.sees("You sent this in Discord", "#party-note")
    await ada.press("Draw a new one")
    await venue.wait(venue.time_left(party.table))
    await ada.reload()
    await ada.sees("Time’s up", "#veil")
    await venue.wait(12)
    await ada.sees(f"{party.sender(ada.who).name} sent no sketch", "#party-note")
    assert await stored(party, ada.who) == photo


async def test_a_player_who_draws_on_is_awaited_again_and_the_sheet_goes_as_the_status_says(venue, visitors):
    party = await venue.party()
    ada = await (await party.open(visitors, party.people[0])).ready()
    await ada.draw(*across(200))
    await ada.sees("Sends itself at 0:00", "#status")
    await ada.send()
    await ada.press("Draw on")
    await ada.ready()
    await ada.draw(*across(400))
    await ada.sees("Replaces your sketch at 0:00 · Saved", "#status")
    await expect(ada.button("Keep what I sent")).to_be_hidden()
    await party.upload(*party.people[1:])
    assert party.game.phase is Phase.DRAWING
    await venue.wait(venue.time_left(party.table))
    await ada.page.reload()
    await ada.sees("What did")
    assert await inked(party, ada.who) == {200, 400}
    await expect(ada.page.locator("#party-went")).to_be_hidden()


async def test_a_swap_takes_two_taps_and_gives_a_fresh_sheet_and_a_fresh_line(venue, visitors):
    party = await venue.party(noise="one-line")
    ada = await (await party.open(visitors, party.people[0])).ready()
    await ada.draw(*across(200))
    await ada.press("Swap")
    await ada.sees("Swapping wipes your sheet.", "#toast")
    assert (await ada.ink()).lines() == [200]
    await ada.press("Sure?")
    await ada.sees("Swapped", "#toast")
    await ada.ready()
    await ada.draw(*across(400))
    await ada.send()
    assert await inked(party, ada.who) == {400}


async def test_eyes_closed_stay_closed_after_send(venue, visitors):
    party = await venue.party(noise="eyes-closed")
    ada = await (await party.open(visitors, party.people[0])).ready()
    await ada.draw(*across(200))
    await ada.send()
    await ada.sees("with your eyes closed", "#party-note")
    await expect(ada.page.locator("#party canvas")).to_have_count(0)
    await ada.press("Draw on")
    seen = await (await ada.ready()).seen()
    assert seen.getpixel((512, 200)) == seen.getpixel((512, 800))
    assert await inked(party, ada.who) == {200}


async def test_a_player_who_was_cut_off_across_the_end_is_shown_what_went(venue, visitors, relay):
    party = await venue.party()
    ada = await (await party.open(visitors, party.people[0], url=relay.url)).ready()
    await ada.draw(*across(200))
    await ada.saved()
    relay.cut()
    await ada.draw(*across(400))
    await party.upload(*party.people[1:])
    await venue.wait(venue.time_left(party.table) + 12)
    relay.passes_sockets = True
    await ada.sees("Your last strokes here may have come too late.", "#party-went")
    await ada.has_picture("#party-went")
    assert await inked(party, ada.who) == {200}
    await ada.press("OK")
    await expect(ada.page.locator("#party-went")).to_be_hidden()


async def test_a_player_who_left_and_joins_again_has_a_seat_without_a_reload(venue, visitors):
    party = await venue.party(4)
    bo = await (await party.open(visitors, party.people[1])).ready()
    await party.act(actions.Leave(bo.who.id))
    await bo.ends_with("You have no seat at this party")
    await party.act(actions.Join(bo.who))
    await expect(bo.page.locator("#ending")).to_be_hidden()


async def test_the_show_says_who_is_away_and_a_party_without_points_has_no_winner(venue, visitors):
    party = await venue.party(4)
    ada = await (await party.open(visitors, party.people[0])).ready()
    await party.deal(actions.Skip)
    away = replace(party.game.players[0], presence=Presence.AWAY)
    party.table.game = replace(party.game, players=(away, *party.game.players[1:]))
    await ada.page.reload()
    await ada.sees("You are marked as away", "#party-note")
    await party.deal(actions.End)
    await ada.sees("The game is over")
    await expect(ada.page.locator("#party-scores tbody tr:not(.winner)")).to_have_count(4)


async def test_a_cards_limits_end_with_its_sheet(venue, visitors):
    party = await venue.party(noise="one-line")
    ada = await (await party.open(visitors, party.people[0])).ready()
    await ada.draw(*across(200))
    await ada.send()
    await party.upload(*party.people[1:])
    await party.solve(*party.people)
    settings = replace(party.game.settings, noise_off=())
    party.table.game = replace(
        party.game, settings=settings, noise=(noise_cards()["road-sign"],), noise_pile=()
    )
    await party.deal(actions.Skip)
    await ada.sees(noise_cards()["road-sign"].text, "#hint")
    await ada.draw(*across(400))
    await ada.draw(*across(600))
    await ada.page.keyboard.press("Control+Z")
    ink = await ada.ink()
    assert [bool(ink.at(512, y)) for y in (200, 400, 600)] == [False, True, False]
    assert "Eraser" in await ada.tools_on()


@pytest.mark.parametrize("height", [640, 300], ids=["keyboard closed", "keyboard open"])
async def test_the_sketch_the_box_and_the_verdict_are_all_in_view_on_a_phone(venue, visitors, height):
    party = await venue.party(noise="three-guesses")
    reword(party.table, "piggy bank")
    await party.upload(*party.people)
    ada = await party.open(visitors, party.people[0])
    await ada.has_picture()
    # A keyboard shrinks only the visual viewport.
    await ada.page.evaluate(
        """height => {
            Object.defineProperty(visualViewport, "height", { value: height });
            visualViewport.dispatchEvent(new Event("resize"));
        }""",
        height,
    )
    await ada.page.locator("#guess-text").fill("piggy")
    await ada.page.locator("#guess").tap()
    await ada.sees("Close!", "#guesses")
    await ada.sees("2 guesses left", "#guesses-left")
    await expect(ada.page.locator("#guess-text")).to_be_focused()
    for part in ("#party-picture canvas", "#guess-text", "#give-up", "#party-timer", "#guesses li", ".clue"):
        box = await ada.page.locator(part).bounding_box()
        assert 0 <= box["y"] <= height - box["height"], part
        assert 0 <= box["x"] <= 360 - box["width"], part
    assert (await ada.page.locator("#party-picture canvas").bounding_box())["width"] >= 200


async def test_a_repeated_guess_is_answered_and_costs_none_of_three(venue, visitors):
    party = await venue.party(noise="three-guesses")
    await party.upload(*party.people)
    ada = await party.open(visitors, party.people[0])
    await ada.guess("zzz")
    await ada.sees("2 guesses left", "#guesses-left")
    await ada.guess("zzz")
    await ada.sees("guessed already", "body")
    await ada.sees("2 guesses left", "#guesses-left")
    await expect(ada.page.locator("#guesses li")).to_have_count(1)


async def test_a_guess_made_offline_and_one_half_typed_outlive_a_pause_a_reload_and_a_kill(
    venue, visitors, relay
):
    party = await venue.party()
    await party.upload(*party.people)
    ada = await party.open(visitors, party.people[0], url=relay.url)
    await ada.page.locator("#guess-text").fill("zzz")
    await party.deal(actions.Pause)
    await ada.sees("Paused")
    await expect(ada.page.locator("#party canvas")).to_have_count(0)
    await party.deal(actions.Resume)
    await ada.sees("What did")
    relay.cut()
    await ada.press("Guess")
    await ada.sees("zzz", "#guesses .pending")
    await ada.sees("Reconnecting…", "#party-offline")
    await ada.page.locator("#guess-text").fill("half a wo")
    await ada.page.reload()
    await venue.restart(killed=True)
    relay.passes_sockets = True
    await ada.sees("zzz", "#guesses .wrong")
    await expect(ada.page.locator("#guess-text")).to_have_value("half a wo")


async def test_no_english_shows_as_people_come_and_go_or_in_any_stage(tmp_path, visitors, monkeypatch):
    # The made-up language borrows a shipped one's code.
    monkeypatch.setattr("bot.canvas.server.language", lambda code: pseudo_language())
    with using(pseudo_language()):
        async with venue_at(tmp_path / "vislang.db") as venue:
            party = await venue.party(5, "torn", names=("Ада", "Бо", "Цы", "Ди", "Эли"))
            cards = tuple(Message(f"слово {letter * 5}") for letter in "абвгдежзиклмнопрстуф")
            party.table.game = replace(party.game, messages=cards)
            ada = party.people[0]
            reword(party.table, "маяк")
            await party.deal(actions.Skip)
            await party.deal(actions.Skip)
            guest = await party.open(visitors, ada, RUSSIAN)

            async def sees(english, where="#party-title"):
                await guest.sees(disguised(english), where)
                await shows(guest.page, where, english)

            await sees("Swap", "#swap")
            await party.upload(ada)
            await sees("Sent to")
            await party.upload(*party.people[1:])
            await guest.guess("я")
            await sees("2 words", ".clue")
            await party.deal(actions.Pause)
            await sees("Paused")
            await party.deal(actions.Resume)
            await party.guess(party.receiver(ada), "ю")
            await party.deal(actions.TakeDown, party.incoming(ada).key)
            await sees("was taken down, so you have nothing to guess", "#party-note")
            await sees("Count it", "#guesses .wrong")
            await party.solve(*party.people[1:])
            await party.run_to(BeatKind.MESSAGE)
            await sees("got it!", "#show .result")
            await party.run_to(BeatKind.SCORES)
            await sees("Points", "#party-scores")
            await party.deal(actions.Skip)

            await party.act(actions.Leave(party.receiver(ada).id))
            await sees("has left")
            late = Person(77, "Яна", "yana")
            await party.act(actions.Join(late))
            guest = await party.open(visitors, late, RUSSIAN)
            await sees("You are in the next wave")
            away = replace(party.game.players[-1], presence=Presence.AWAY)
            party.table.game = replace(party.game, players=(*party.game.players[:-1], away))
            await guest.page.reload()
            await sees("You are marked as away")
            await guest.press(disguised("I’m back"))
            await sees("You are in the next wave")
            await party.deal(actions.Kick, late.id)
            await sees("You have no seat at this party", "#ending-title")

            guest = await party.open(visitors, ada, RUSSIAN)
            await sees("has left")
            await party.deal(actions.End)
            await sees("This page keeps the album", "#album-note")
            await guest.page.locator(".opener").first.click()
            await sees("Watch again", "#viewer-actions")
            await venue.wait(KEPT_SECONDS)
            await sees("The game is over", "#ending-title")
