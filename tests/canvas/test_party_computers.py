"""A party's page in Chromium, with a computer at the table."""

from msgspec.structs import replace

from bot.computer import doodles
from bot.rules.model import actions
from bot.rules.model.cards import Message
from bot.rules.model.computers import COMPUTERS
from bot.rules.model.settings import GameMode
from bot.rules.model.show_views import BeatKind
from tests.browser import expect, shared_fixture, shared_loop
from tests.canvas.party import Party, people
from tests.engine.bench import QUIET

pytestmark = shared_loop

PIXEL = COMPUTERS[0]
INK_OF_THE_MARK = """async () => {
  await document.fonts.load("40px Computer", "🤖");
  const pen = Object.assign(new OffscreenCanvas(60, 60).getContext("2d"), { font: "40px Computer" });
  pen.fillText("🤖", 5, 45);
  return pen.getImageData(0, 0, 60, 60).data.filter((level, i) => i % 4 === 3 && level > 127).length;
}"""


@shared_fixture
async def party(venue):
    table = await venue.lobby(replace(QUIET, mode=GameMode.PARTY), people(2))
    cards = tuple(map(Message, sorted(doodles.drawable())[:8]))
    await venue.act(table, actions.AddComputers(True, cards, by=table.game.dealer))
    await venue.act(table, actions.Start(by=table.game.dealer))
    return Party(venue, table)


async def test_a_computer_is_marked_and_only_a_person_can_have_said_it_aloud(party, visitors):
    to_pixel, from_pixel = party.sender(PIXEL), party.receiver(PIXEL)
    await party.upload(to_pixel, from_pixel)
    sender, receiver = await party.open(visitors, to_pixel), await party.open(visitors, from_pixel)
    await sender.sees("Sent to 🤖 Pixel!")
    await sender.sees("Waiting for 🤖 Pixel.", "#party-awaited")
    assert await sender.page.evaluate(INK_OF_THE_MARK) > 500  # even where no emoji font is installed
    await party.upload(PIXEL)
    await receiver.sees("What did 🤖 Pixel draw?")

    await party.solve(from_pixel)
    await receiver.sees("Said it aloud?", "#guesses")
    await party.guess(PIXEL, "teapot")
    await party.solve(to_pixel)
    await sender.page.locator("#party-aside button").tap()
    await sender.sees("🤖 Pixel is guessing yours")
    await sender.sees("Count it", "#guesses .wrong")
    await expect(sender.page.locator("#guesses .aloud")).to_have_count(0)

    await sender.press("Count it", "Sure?")
    await sender.sees("The show")
    while party.game.party.beat.round != party.outgoing(to_pixel).key:
        await party.next_beat()
    await party.run_to(BeatKind.MESSAGE)
    await sender.sees("🤖 Pixel got it!", "#show")
    await party.run_to(BeatKind.SCORES)
    await sender.sees("🤖 Pixel", "#party-scores")
