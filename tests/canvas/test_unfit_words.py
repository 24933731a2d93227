"""Unfit guesses on a party's pages, in Chromium."""

from msgspec.structs import replace

from tests.browser import expect, shared_loop

pytestmark = shared_loop


async def test_the_senders_page_has_no_unfit_guess_and_follows_the_servers_words(venue, visitors):
    party = await venue.party()
    ada = party.people[0]
    await party.upload(*party.people)
    await party.solve(ada)
    sender, receiver = [await party.open(visitors, who) for who in (ada, party.receiver(ada))]
    for text in ("shit", "a turnip"):
        await receiver.guess(text)
        await receiver.sees(text, "#guesses")
    await sender.sees("a turnip", "#guesses")
    assert "shit" not in await sender.page.content()
    await venue.engine.moderation.change(party.game.guild, lambda chosen: replace(chosen, words=("turnip",)))
    await expect(sender.page.locator("#guesses .wrong")).to_have_count(0)
    await receiver.sees("a turnip", "#guesses")
