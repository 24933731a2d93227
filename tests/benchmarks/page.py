"""What drawing costs a phone, and how well pages keep step: `python -m tests.benchmarks.page`."""

import asyncio
import math
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.rules.model import actions
from bot.rules.model.settings import Pace
from bot.rules.model.show_views import BeatKind
from bot.rules.model.views import Phase
from tests.benchmarks.load import workload
from tests.browser import DESKTOP, PHONE, Visitors, chromium
from tests.canvas.artist import Artist
from tests.canvas.party import venue_at
from tests.canvas.relay import relay_to
from tests.canvas.site import tab

MOST_KB = 60
MOST_MS = 250
PAGES = 40
PARTIES = 3
MOST_APART_MS = 500
MOST_LEFT_OUT = 50
"""In percent. A page that spends most of a show loading, as on a busy machine, proves little."""
# Each frame notes when the page began to show what it shows, with its picture.
# All pages read the same machine's clock.
NOTE_MOMENTS = """
  window.moments = {};
  (function note() {
    const frame = document.querySelector("#show .story-frame");
    const guesses = frame?.querySelectorAll(".quips li").length;
    const pictured = frame?.querySelector(".received:not(.loading)");
    if (pictured) moments[[frame.dataset.round, frame.dataset.beat, guesses]] ??= Date.now();
    requestAnimationFrame(note);
  })();
"""


class Spreads(NamedTuple):
    every: list[float]
    after_reload: list[float]
    missed: float
    """The share of the moments that are not among those after a reload."""


async def upstream_kb(venue):
    """All that Chromium sends, from opening the link until the sketch is sent, without TLS and TCP."""
    # By post, since a busy machine takes longer over the strokes than the usual timer allows.
    chance, table = Random(1), await venue.drawing(pace=Pace.BY_POST)
    async with relay_to(venue.port) as relay, chromium() as browser, Visitors(browser) as visitors:
        artist = await Artist.open(await visitors.new_page(PHONE), f"{relay.url}/#{venue.token(table)}")
        for _ in range(workload.USUAL_STROKES):
            numbers = workload.stroke(chance)
            points = list(zip(numbers[::2], numbers[1::2], strict=True))
            await artist.stylus(*points, seconds_each=1 / workload.POINTS_A_SECOND)
            await asyncio.sleep(chance.uniform(*workload.BETWEEN_STROKES))
        await artist.saved()
        async with tab(venue.url, venue.token(table)) as witness:
            assert len(witness.marks) == workload.USUAL_STROKES
        await artist.send()
        return relay.upstream / 1000


async def stage_delays(venue):
    """For each page and stage of a wave, the seconds from the game's change until the page has its view."""
    party, delays = await venue.party(PAGES), []
    began = {}
    party.table.watchers.add(lambda: began.setdefault(party.game.phase, time.monotonic()))
    async with AsyncExitStack() as stack:
        pages = [await stack.enter_async_context(tab(venue.url, party.token(who))) for who in party.people]

        async def timed(move, phase):
            async def hears(page):
                await page.until(lambda view: view["scene"]["phase"] == phase)
                return time.monotonic() - began[phase]

            await asyncio.gather(*(page.ask("ping") for page in pages))
            began.clear()
            delays.extend((await asyncio.gather(move, *map(hears, pages)))[1:])

        *others, last = party.people
        await party.upload(*others)
        await timed(party.upload(last), Phase.GUESSING)
        await party.solve(*others)
        await timed(party.solve(last), Phase.SHOW)
        await timed(party.deal(actions.Skip, 1), Phase.DRAWING)
    return delays


async def show_spreads(venue, reloading):
    """For each new beat or guess of a show, the ms between the first and the last page to show it.

    There are three players' pages and a big screen. One of them, `reloading`, is loaded again in each turn's
    first guess. What it shows on coming back is left out, since it joins that part-way. All that follows is
    in, and is on time only if the page has found its place.
    """
    party = await venue.party(3, "fog")
    async with chromium() as browser, Visitors(browser) as visitors:
        pages = [await visitors.new_page(PHONE) for _ in party.people]
        for page, who in zip(pages, party.people, strict=True):
            await page.add_init_script(NOTE_MOMENTS)
            await page.goto(venue.link(party.token(who)))
        screen = await visitors.new_page(DESKTOP)
        await screen.add_init_script(NOTE_MOMENTS)
        await screen.goto(venue.link(venue.screen_token(party.table), "screen"))
        await party.doodle(*party.people)
        for who in party.people:
            for text in ("a hat", "my uncle", "toast"):
                await party.guess(who, text)
        for page in pages:
            await page.locator("#party-picture canvas:not(.loading)").wait_for()
        await screen.locator(".badges").wait_for()
        pages = [screen, *pages] if reloading == "screen" else [*pages, screen]
        await party.solve(*party.people)
        noted, reloaded = [], set()

        async def reload():
            noted.append(await pages[0].evaluate("moments"))
            await pages[0].reload()

        reloads, last = [], time.monotonic()
        while (beat := party.game.party.beat).round:
            if beat.kind is BeatKind.GUESSES and beat not in reloaded and venue.time_left(party.table) < 3.5:
                reloaded.add(beat)
                reloads.append(asyncio.create_task(reload()))
            await asyncio.sleep(0.01)
            before, last = last, time.monotonic()
            await venue.wait(last - before)
        await asyncio.gather(*reloads)
        lives = [*noted, await pages[0].evaluate("moments")]
        others = [await page.evaluate("moments") for page in pages[1:]]

    def spread(moment, at):
        times = [at, *(other.get(moment, math.inf) for other in others)]
        return max(times) - min(times)

    after = [spread(*each) for life in lives[1:] for each in list(life.items())[1:]]
    every = [spread(*each) for each in lives[0].items()] + after
    return Spreads(every, after, missed=1 - len(after) / len(others[0]))


async def main(folder):
    async with venue_at(folder / "vislang.db") as venue:
        delays = [delay for _ in range(PARTIES) for delay in await stage_delays(venue)]
        p95 = 1000 * statistics.quantiles(delays, n=20)[-1]
        page, screen = await show_spreads(venue, "page"), await show_spreads(venue, "screen")
        apart = {
            "Three pages and a big screen apart, at worst of {} moments": page.every + screen.every,
            "The same for the {} after a page's reload": page.after_reload,
            "The same for the {} after the screen's": screen.after_reload,
        }
        rows = (
            *(
                (text.format(len(ms)), max(ms, default=math.inf), MOST_APART_MS, "ms")
                for text, ms in apart.items()
            ),
            ("Moments that those two leave out", 100 * max(page.missed, screen.missed), MOST_LEFT_OUT, "%"),
            (f"A stage's change reaches {PAGES} pages, at p95", p95, MOST_MS, "ms"),
            (f"Upstream for {workload.USUAL_STROKES} strokes", await upstream_kb(venue), MOST_KB, "kB"),
        )
    print("| Measure | Result | At most |\n|---|---:|---:|")
    for measure, result, most, unit in rows:
        print(f"| {measure} | {result:.0f} {unit} | {most} {unit} |")
    return any(result > most for _, result, most, _ in rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(asyncio.run(main(Path(scratch))))
