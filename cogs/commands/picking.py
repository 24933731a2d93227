"""Showing someone a page of sketches to choose from."""

from collections.abc import Sequence

from bot.art.pictures.contact_sheet import draw_contact_sheet
from bot.engine.review.reviewer import Reviewer
from bot.rules.model.cases import Case
from cogs.base import Interaction
from cogs.transport.answers import acknowledge, answer, answer_in_place, defer
from cogs.ui import sketch_picker
from cogs.ui.controls import Press, Verb


async def offer(
    interaction: Interaction, press: Press, player: Reviewer, cases: Sequence[Case], question: str, pick: Verb
) -> None:
    """A press that turns the page has the page's number after a slash in its detail."""
    player.throttle()
    detail, turning, number = press.detail.partition("/")
    await (acknowledge(interaction) if turning else defer(interaction))
    page = sketch_picker.Page(cases, int(number or 0))
    tiles = [await player.thumbnail(case) or sketch_picker.stand_in(case) for case in page.cases]
    sheet = await interaction.client.pools.pictures.run(draw_contact_sheet, tiles, page.first)
    post = sketch_picker.picker(question, page, sheet, pick, press._replace(detail=detail))
    await (answer_in_place if turning else answer)(interaction, post)
