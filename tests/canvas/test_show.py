"""The show, side guesses, the last screen and the sounds, in Chromium."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.rules.model import actions
from bot.rules.model.show_views import BeatKind, Control
from bot.rules.model.views import Phase
from bot.store import sketches
from tests.browser import DESKTOP, PHONE, expect, shared_loop
from tests.canvas.artist import Artist, across, allow_imports
from tests.canvas.party import Guest

pytestmark = shared_loop

# A story that stands still at a share of its drawing. It returns which of three level lines have ink.
INK_AT = """async ([turn, share]) => {
  const { StoryPlayer } = await import("./static/story.js");
  if (!window.player) {
    window.player = new StoryPlayer();
    Object.assign(player.element.style, { position: "fixed", inset: 0 });
    document.body.append(player.element);
  }
  const beats = [{ kind: "drawing", round: turn.rounds[0].round.key, seconds: 1 }];
  player.show({ turn, beats, beat: 0, elapsed: share, running: false });
  const ink = player.element.querySelector(".ink");
  while (ink.width === 1) await new Promise((resolve) => setTimeout(resolve, 20));
  const pixel = (y) => ink.getContext("2d").getImageData(ink.width / 2, y * ink.width / 1024, 1, 1);
  return [200, 400, 600].filter((y) => pixel(y).data[3] > 0);
}"""
COUNT_NOTES = """
  window.notes = 0;
  window.pitches = [];
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) {
    window.notes++;
    pitches.push(this.frequency.value);
    start.call(this, when);
  };
  const resume = AudioContext.prototype.resume;
  AudioContext.prototype.resume = function () {
    return resume.call(this).then(() => (window.awake = true));
  };
"""
TICKS = "pitches.filter((pitch) => pitch === 988).length"


async def showing(venue, players=3, noise="upside-down"):
    party = await venue.party(players, noise)
    await party.upload(*party.people)
    for who in party.people:
        for text in ("<i>one</i>", "two"):
            await party.guess(who, text)
    await party.solve(*party.people)
    return party


async def shows_beat(party, *guests):
    beat = party.game.party.beat
    for guest in guests:
        await guest.page.locator(f'#show [data-round="{beat.round}"][data-beat="{beat.kind}"]').wait_for()


async def test_pages_tell_a_turn_in_order_and_in_step_also_after_a_reload(venue, visitors):
    party = await showing(venue)
    round_ = party.game.round(party.game.party.beat.round)
    message, receiver = round_.messages[0].text, party.game.person(round_.receivers[0])
    guests = [await party.open(visitors, who) for who in party.people]
    page = guests[0].page
    for kind, guesses in ((BeatKind.RECEIVED, 0), (BeatKind.GUESSES, 2), (BeatKind.DRAWING, 2)):
        await party.run_to(kind)
        await guests[1].page.reload()
        await shows_beat(party, *guests)
        await expect(page.locator(".quips li")).to_have_count(guesses)
        await expect(page.locator("#show .message-card")).to_have_text("?")
    await guests[0].sees("<i>one</i>", ".quips")
    await page.locator(".easel.done").wait_for()
    await party.next_beat()
    await shows_beat(party, *guests)
    await expect(page.locator("#show .message-card")).to_have_text(message)
    await expect(page.locator("#show [role=status]")).to_have_text(f"{message}. {receiver.name} got it!")


async def test_a_sketch_draws_itself_in_order_and_can_be_sought_back(venue, visitors):
    party = await venue.party()
    ada = await (await party.open(visitors, party.people[0], DESKTOP)).ready()
    for y in (600, 200, 400):
        await ada.draw(*across(y))
    await ada.send()
    await allow_imports(ada.page)
    route = {"key": party.outgoing(ada.who).key, "number": 1, "sender": "Ada", "receiver": "Bo"}
    await party.upload(*party.people[1:])
    told = {
        "round": route,
        "sketch": True,
        "words": [1],
        "guesses": [],
        "applause": {"count": 0, "open": False},
    }
    seen = [await ada.page.evaluate(INK_AT, [{"rounds": [told]}, share]) for share in (0.9, 0.3, 0.6)]
    assert seen == [[200, 400, 600], [600], [200, 600]]
    await ada.page.emulate_media(reduced_motion="reduce")
    await ada.page.evaluate(INK_AT, [{"rounds": [told]}, 0.1])
    await expect(ada.page.locator(".easel.done .pen")).to_have_css("opacity", "0")


async def test_three_long_guesses_are_all_in_sight_on_a_small_phone(venue, visitors):
    party = await venue.party(noise="fog")
    await party.upload(*party.people)
    for who in party.people:
        for number in range(3):
            await party.guess(who, f"flying saucer number {number}")
    await party.solve(*party.people)
    await party.run_to(BeatKind.MESSAGE)
    guest = await party.open(visitors, party.people[1])
    await expect(guest.page.locator(".quips li")).to_have_count(3)
    for quip in await guest.page.locator(".quips li").all():
        await expect(quip).to_be_in_viewport(ratio=0.99)
    assert await guest.page.locator(".quips").evaluate("list => list.scrollHeight <= list.clientHeight")


async def test_only_the_dealer_holds_steps_and_cuts_the_show(venue, visitors):
    party = await showing(venue)
    dealer, bo = [await party.open(visitors, who) for who in party.people[:2]]
    await dealer.press("Hold")
    await bo.sees("The show is on hold")
    await expect(bo.page.locator("#show-controls")).to_be_hidden()
    first = party.game.party.beat
    await dealer.sees("The show is on hold")
    await dealer.press("Next")
    for guest in (bo, dealer):
        await expect(guest.page.locator("#show [data-beat=received]")).to_have_count(0)
    await dealer.press("Back")
    await bo.page.locator(f'#show [data-round="{first.round}"][data-beat=received]').wait_for()
    await dealer.press("Go on")
    await expect(bo.page.locator("#party-title")).to_have_text("The show")
    await dealer.press("Skip the show", "Sure?")
    await bo.ready()


async def test_one_tap_applauds_what_is_not_ones_own_and_a_report_takes_the_sketch_away(venue, visitors):
    party = await showing(venue)
    await party.run_to(BeatKind.MESSAGE)
    round_ = party.game.round(party.game.party.beat.round)
    (third,) = (who for who in party.people if who.id not in round_.senders + round_.receivers)
    artist, fan = (
        await party.open(visitors, party.game.person(round_.senders[0])),
        await party.open(visitors, third),
    )
    for place in (".picture > .clap", ".quips li:last-child .clap"):
        await fan.page.locator(f"#show {place}").tap()
        await expect(artist.page.locator(f"#show {place} .claps")).to_have_text("1")
        await expect(fan.page.locator(f"#show {place}")).to_have_attribute("aria-pressed", "true")
    await expect(artist.page.locator("#show .picture > .clap.open")).to_have_count(0)
    await fan.press("Report", "Sure?")
    await fan.sees("This sketch is not shown.", "#show .picture")
    await expect(fan.page.locator("#show canvas")).to_have_count(0)


async def test_what_was_not_staged_is_browsed_with_ones_own_first(venue, visitors):
    party = await showing(venue, 8, None)
    await party.run_to(BeatKind.REST)
    await party.deal(actions.Steer, 1, Control.HOLD)
    rest = party.game.party.slides[-1]
    round_ = party.game.rounds_of(min(rest))[0]
    guest = await party.open(visitors, party.game.person(round_.senders[0]))
    await expect(guest.page.locator(".tile")).to_have_count(len(rest))
    await guest.has_picture(".tile.own:first-child")
    await guest.page.locator(".tile", has_text="Yours").locator(".opener").tap()
    await guest.sees(f"{guest.who.name} drew for", "#viewer h2")
    await party.deal(actions.Skip)
    await guest.ready()


async def test_an_open_album_drops_a_sketch_that_is_taken_down_or_reported(venue, visitors):
    party = await showing(venue, noise=None)
    await party.run_to(BeatKind.SCORES)
    await party.deal(actions.Steer, 1, Control.HOLD)
    ada = await party.open(visitors, party.people[0])
    await ada.press("The album")
    await expect(ada.page.locator(".tile canvas")).to_have_count(3)
    await ada.page.locator(".tile", has_text="Yours").locator(".opener").tap()
    await ada.has_picture("#viewer")
    await party.deal(actions.TakeDown, party.outgoing(ada.who).key)
    await ada.sees("This sketch is not shown.", "#viewer")
    await ada.press("Close")
    await expect(ada.page.locator(".tile canvas")).to_have_count(2)
    for _ in range(2):
        await ada.page.locator(".tile .report").first.tap()
    await expect(ada.page.locator(".tile canvas")).to_have_count(1)


async def test_a_missed_sketch_is_not_called_yours_by_whoever_never_drew_on_it(venue, visitors):
    party = await venue.party()
    ada, *others = party.people
    await party.upload(*party.people)
    await party.solve(*others)
    while party.game.phase is not Phase.DRAWING:
        await party.deal(actions.Skip)
    await party.deal(actions.End)
    page = (await party.open(visitors, ada)).page
    tile = page.locator(".tile", has_text="For you").filter(has=page.locator("canvas"))
    await expect(tile).to_have_count(1)
    gap = """tile => tile.querySelector(".report").getBoundingClientRect().top
        - tile.querySelector(".badge").getBoundingClientRect().bottom"""
    assert await tile.evaluate(gap) >= 0, "On a narrow tile, Report would cover the badge."


async def test_whoever_is_done_makes_side_guesses_and_still_sees_the_guesses_at_their_own(venue, visitors):
    party = await venue.party(6)
    await party.upload(*party.people)
    who = party.people[0]
    others = [each for each in party.people[1:] if each not in (party.receiver(who), party.sender(who))]
    await party.solve(*others[:2], who)
    ada = await party.open(visitors, who)
    await ada.sees("Just for fun", "#party-wave")
    await ada.guess("nope")
    await ada.sees("nope", "#guesses .wrong")
    await party.guess(party.receiver(who), "a hat")
    await ada.sees("a hat", "#party-aside")
    (first,) = (round_ for round_ in party.game.live if round_.side_guesses)
    (second,) = {party.incoming(each).key for each in others[:2]} - {first.key}
    await ada.guess(first.messages[0].text)
    await ada.sees(f"What did {party.game.person(party.game.round(second).senders[0]).name} draw?")
    await ada.page.locator("#party-aside button").tap()
    await ada.sees("Count it", "#guesses .wrong")
    await ada.press("Guess another sketch")
    await expect(ada.page.locator("#guess-text")).to_be_focused()


async def test_the_last_screen_saves_a_sketch_and_its_animation_and_follows_a_rematch(venue, visitors):
    party = await venue.party(cards_to_win=1)
    await party.win()
    ada, bo = [await party.open(visitors, who) for who in party.people[:2]]
    await ada.sees("Best sketch", "#awards")
    await ada.page.locator(".tile", has_text="Yours").locator(".opener").tap()
    files, round_ = {}, party.outgoing(ada.who)
    for label in ("Save", "Save the animation"):
        async with ada.page.expect_download() as saving:
            await ada.press(label)
        download = await saving.value
        assert download.suggested_filename.startswith(f"{round_.messages[0].text}.")
        files[label] = Path(await download.path()).read_bytes()  # noqa: ASYNC240
    assert files["Save"] == await sketches.drawn(venue.db, party.game.id, round_.key)
    assert Image.open(BytesIO(files["Save the animation"])).n_frames > 5

    await bo.press("Rematch")
    await bo.sees("Cy", "#party-cards")
    await ada.press("Close")
    await ada.sees("Rematch")
    await bo.press("Start")
    for guest in (ada, bo):
        await guest.ready()
    assert venue.engine.tables.all()[0].game.phase is Phase.DRAWING


async def test_sounds_wait_for_a_touch_and_the_mute_is_remembered_across_links(venue, visitors):
    party = await venue.party()
    page = await visitors.new_page(PHONE)
    await page.add_init_script(COUNT_NOTES)
    await page.goto(venue.link(party.token(party.people[0])))
    ada = await Guest(page, party.people[0]).ready()
    assert await page.evaluate("notes") == 0
    await ada.stop_clock()
    await page.locator("#messages").tap()
    await page.wait_for_function("() => window.awake")
    await party.upload(*party.people)
    await page.wait_for_function("() => notes === 2")
    await ada.guess(party.incoming(ada.who).messages[0].text)
    await page.wait_for_function("() => notes === 6")
    await ada.press("Mute")

    await page.goto(venue.link(party.token(party.people[1])))
    bo = Guest(page, party.people[1])
    await bo.sees("What did")
    await expect(bo.button("Mute")).to_have_attribute("aria-pressed", "true")
    await bo.guess(party.incoming(bo.who).messages[0].text)
    await bo.sees("You got it!", "#party-toast")
    assert await page.evaluate("notes") == 0


async def test_the_last_seconds_tick_only_for_a_player_who_is_awaited(venue, visitors):
    party = await venue.party()
    await party.upload(*party.people)
    await party.solve(party.people[0])
    pages = [await visitors.new_page(PHONE) for _ in range(2)]
    for page, who in zip(pages, party.people, strict=False):
        await page.add_init_script(COUNT_NOTES)
        await page.goto(venue.link(party.token(who)))
        await page.locator("#party-title").tap()
        await page.wait_for_function("() => window.awake")
        await Artist(page).stop_clock()
    done, awaited = pages
    assert not await awaited.evaluate(TICKS)
    await venue.wait(venue.time_left(party.table) - 4)
    await party.solve(party.people[2])  # This sends each page the timer anew.
    for second, ticks in ((4, 1), (3, 2)):
        for page in pages:
            await expect(page.locator("#party-timer")).to_have_text(f"0:0{second}")
        assert [await page.evaluate(TICKS) for page in (awaited, done)] == [ticks, 0]
        for page in pages:
            await Artist(page).skip(1)
