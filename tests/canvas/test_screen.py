"""The big screen and the dealer's desk in Chromium."""

from msgspec.structs import replace

from bot.engine.sketches.sheets import DESK
from bot.rules.model import actions
from bot.rules.model.settings import GameMode
from bot.rules.model.views import Phase
from tests.browser import expect, shared_loop
from tests.canvas.artist import Artist
from tests.canvas.party import Party, people
from tests.canvas.site import tab
from tests.engine.bench import PEOPLE, QUIET

pytestmark = shared_loop

IN_SIGHT = """selector => [...document.querySelectorAll(selector)].filter((element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
}).length"""
SIZE = "element => parseFloat(getComputedStyle(element).fontSize)"
HAS_INK = "ink => ink.getContext('2d').getImageData(0, 0, ink.width, ink.height).data.some(Boolean)"


async def screen_of(venue, visitors, table):
    page = await visitors.new_page()
    await page.goto(venue.link(venue.screen_token(table), "screen"))
    return page


async def test_forty_long_names_and_their_scores_are_in_sight_and_the_token_is_not(venue, visitors):
    party = await venue.party(40, names=[f"Maximiliane von Österreich {n}" for n in range(40)])
    page = await screen_of(venue, visitors, party.table)
    await page.reload()
    for selector in (".badges li", ".board li"):
        await expect(page.locator(selector)).to_have_count(40)
        assert await page.evaluate(IN_SIGHT, selector) == 40
        assert await page.locator(selector).first.evaluate(SIZE) >= 18
        if not party.game.halt:
            await party.deal(actions.Pause)
    assert page.url == f"{venue.url}/screen"


async def test_a_tabletop_turn_is_guessed_and_then_told_in_the_language_of_the_table(venue, visitors):
    table = await venue.table(Phase.GUESSING, replace(QUIET, language="de"), PEOPLE[:3])
    page, message = await screen_of(venue, visitors, table), table.game.live[0].messages[0].text
    await venue.act(table, venue.guess(table, "<b>toast</b>"))
    await expect(page.locator(".calls li")).to_contain_text("<b>toast</b>")
    await expect(page.locator("html")).to_have_attribute("lang", "de")
    await page.locator("#round-picture canvas:not(.loading)").wait_for()
    await Artist(page).stop_clock()
    await venue.move(table)
    await venue.wait(8)
    await expect(page.locator(".story .turned")).to_have_text(message)


async def test_the_closing_pages_stay_until_the_rematch_starts(venue, visitors):
    party = await venue.party(3, "fog", cards_to_win=1)
    await party.win()
    page, game = await screen_of(venue, visitors, party.table), party.game
    await page.evaluate("() => { const now = Date.now(); Date.now = () => now }")  # no page turns by itself
    await expect(page.locator(".board .winner")).to_have_count(3)
    await expect(page.locator(".board b").first).to_have_css("color", "rgb(34, 34, 59)")
    await page.keyboard.press("ArrowRight")
    await expect(page.locator(".award").first).to_contain_text("Best sketch")
    await page.keyboard.press("ArrowRight")
    await expect(page.locator(".noises")).to_contain_text("Got through: 3 of 3")
    await expect(page.locator(".pair canvas:not(.loading)")).to_have_count(2)

    await venue.engine.lobbies.rematch(game.id, guild=game.guild, channel=game.channel, opener=game.dealer.id)
    await expect(page.locator("#status")).to_have_text("A rematch is open")
    await venue.move(venue.engine.tables.in_channel(game.channel))
    await expect(page.locator("#page-head h2")).to_have_text("Everyone draws!")
    await page.reload()
    await expect(page.locator("#page-head h2")).to_have_text("Everyone draws!")


async def test_the_desk_shows_a_stroke_as_it_is_drawn_and_takes_its_sheet_down(venue, visitors):
    table = await venue.lobby(replace(QUIET, mode=GameMode.PARTY, dealer_plays=False), people(4))
    await venue.move(table)
    party, page = Party(venue, table), await visitors.new_page()
    await page.goto(venue.link(venue.screen_token(table, kind=DESK), "desk"))
    key = party.outgoing(party.people[0]).key
    tile = page.locator(f'[data-round="{key}"]')
    assert not await tile.locator(".ink").evaluate(HAS_INK)
    async with tab(venue.url, party.token(party.people[0])) as artist:
        await artist.draw()
    await page.wait_for_function(HAS_INK, arg=await tile.locator(".ink").element_handle())
    await tile.locator("button").click(click_count=2)
    await expect(tile.locator(".paper")).to_have_text("Taken down")
    assert party.game.round(key).taken_down
    await party.deal(actions.End)
    await expect(page.locator("#final-scores tbody tr")).to_have_count(3)
