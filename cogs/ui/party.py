"""A party's drawing and guessing: the channel's one post a stage, and what each player gets in private."""

from collections.abc import Sequence

from bot.engine.presenter import Place, channel_url
from bot.engine.sketches.sheets import WHOLE_PARTY, SheetName
from bot.language import _, deferred, listed, ngettext
from bot.language.cards import how_to_spell, receiver_label
from bot.rules.judge import Verdict
from bot.rules.model import events
from bot.rules.model.views import AllHands, Person, Phase, RoundView, turn_and_number
from cogs.ui import applause, rounds, verdicts
from cogs.ui.controls import Control, Press, Verb, back_to_game, button, link, menus
from cogs.ui.post import MAX_DESCRIPTION, MESSAGE, Panel, Post, Scene, picture
from cogs.ui.report_posts import sketch_buttons, why_withheld
from cogs.ui.text import bold, few_names, lines, mentions, name, safe, sentences, small

SEVERAL_SKETCHES = deferred(
    "More than one of your games could take that. Press **Guess** or **Talk** on the post that you mean."
)


def stage(event: events.Stage, scene: Scene, *, closed: bool) -> Post:
    """Its buttons name no round, since each player who presses one means their own."""
    game, drawing = scene.place.game, event.phase is Phase.DRAWING
    if drawing:
        title = "✏️ " + _("**Wave {wave}: everyone draws.**", wave=event.wave)
        news = _("Sketches go to: **{card}**.", card=receiver_label(event.card))
        how = _("See your DMs, or press **My cards**.")
    else:
        title, news = "🔎 " + _("**Wave {wave}: everyone guesses.**", wave=event.wave), ""
        how = sentences(
            _("Your sketch to guess is in your DMs, and under **My cards**."),
            _("Guesses typed here count too.") if scene.typing else None,
        )
    if closed:
        return Post(f"-# {title}")
    done = _("Done: {done} of {players}.", done=event.players - len(event.awaited), players=event.players)
    waiting = _("Waiting for {players}.", players=mentions(event.awaited)) if event.awaited else None
    hurry = rounds.MOST_ARE_DONE if event.last_call else None
    timer = sentences(rounds.time_left(event.deadline), hurry)
    buttons = [button(Verb.HAND, game)]
    if drawing:
        buttons += [button(Verb.JOIN, game, quiet=True), button(Verb.RULES, game)]
    else:
        buttons += [button(Verb.GUESS, game, quiet=True), button(Verb.SIDE, game, quiet=True)]
    return Post(
        lines(sentences(title, how), news, timer, f"-# {sentences(done, waiting)}"),
        controls=[*buttons, button(Verb.TAKE_DOWN_MENU, game, event.wave)],
        pings=event.awaited,
    )


def second_rounds(players: Sequence[Person]) -> str | None:
    if not players:
        return None
    return ngettext(
        "{players} draws a **round 2** on the sketch that they missed, which stays secret until then.",
        "{players} each draw a **round 2** on the sketch that they missed, which stays secret until then.",
        len(players),
        players=few_names(players),
    )


def page_link(scene: Scene, user: int) -> str | None:
    """One link serves a player's whole party."""
    return scene.canvas_link(SheetName(scene.place.game, WHOLE_PARTY), user)


def page_buttons(scene: Scene, user: int) -> list[Control]:
    page = page_link(scene, user)
    # Translators: a button that opens the web page on which a party is played.
    return [link(label=_("Party page"), url=page, emoji="🎉")] if page else []


def ways_back(scene: Scene, user: int) -> list[Control]:
    return [*page_buttons(scene, user), back_to_game(scene.place)]


def sketch_dealt(event: events.SketchShown, scene: Scene, sketch: bytes | None, *, closed: bool) -> Post:
    round_, game, channel = event.round, scene.place.game, f"<#{scene.place.channel}>"
    assert round_.illustrator is not None
    artist = name(round_.illustrator)
    alt = _("The sketch that you are to guess, as it is received.")
    files = [picture("sketch", sketch, alt)] if sketch else []
    why = why_withheld(event.withheld)
    report = sketch_buttons(game, round_.key, event.withheld, guessing=not closed)
    if closed:
        past = _("{artist} drew this for you. The show is in {channel}.", artist=artist, channel=channel)
        buttons = [*_meanwhile(game, round_.key), *ways_back(scene, event.to), *report]
        return Post(lines(past, small(why)), files=files, controls=buttons)
    if len(event.words) == 1:
        question = _("What did {artist} draw for you in {channel}?", artist=artist, channel=channel)
    else:
        question = _(
            "Find **both** messages in {artist}'s picture, in {channel}.", artist=artist, channel=channel
        )
    left = event.guesses_left
    how = _("Press **Guess**, or type in my DMs.") if left is None else rounds.rationed(left)
    content = lines(
        "🔎 " + sentences(question, rounds.lengths(event.words), how),
        why,
        how_to_spell(event.spelling),
        f"-# {rounds.noise_line(round_.noise)}",
        rounds.time_left(event.deadline),
    )
    buttons = [button(Verb.GUESS, game, round_.key), button(Verb.GIVE_UP, game, round_.key)]
    return Post(content, files=files, controls=[*buttons, *ways_back(scene, event.to)[:1], *report])


def verdict(text: str, judged: events.Judged, place: Place) -> Post:
    """The answer to a guess, which only its guesser sees."""
    right, goes_on = Verdict.RIGHT in judged.verdicts, judged.more_to_find and judged.guesses_left != 0
    if not judged.more_to_find:
        remark = _("You got it!")
    elif not goes_on:
        remark = sentences(_("That was your last guess."), _after_a_miss(judged.round))
    elif right:
        remark = str(verdicts.ONE_OF_TWO)
    elif judged.already_found:
        remark = str(verdicts.ALREADY_FOUND)
    else:
        remark = _("Close!") if Verdict.CLOSE in judged.verdicts else ""
    left = judged.guesses_left if goes_on else None
    again = button(Verb.GUESS, place.game, judged.round, label=_("Guess again"))
    return Post(
        lines(
            f"{verdicts.mark(judged)} {bold(text)}",
            remark,
            verdicts.guesses_left(left) if left else None,
        ),
        controls=[again] if goes_on else _when_done(place, judged.round),
    )


def gave_up(place: Place, round_: int) -> Post:
    content = sentences(_("You gave up on that sketch."), _after_a_miss(round_))
    return Post(f"🏳️ {content}", controls=_when_done(place, round_))


def _after_a_miss(round_: int) -> str:
    if turn_and_number(round_)[1] == 2:
        return _("The show tells you what it was.")
    return _("If the game goes on, you learn the message in the next wave, and add a new one to it.")


def _when_done(place: Place, round_: int) -> list[Control]:
    # Translators: a button that leads to the game's channel, where a party's show comes next.
    to_the_show = link(label=_("To the show"), url=channel_url(place.guild, place.channel))
    return [*_meanwhile(place.game, round_), to_the_show]


def _meanwhile(game: str, round_: int) -> list[Control]:
    """What a receiver who is done can do while the others guess."""
    # Translators: a button that shows the guesses at the player's own sketch.
    watch = button(Verb.HAND, game, label=_("Watch mine"), quiet=True)
    return [button(Verb.SIDE, game), watch, applause.clap(game, round_)]


def nothing_to_type(channels: Sequence[int]) -> str:
    """The answer to a DM that is too early or late. It must not tell the player to guess in the channel."""
    return _(
        "No sketch is waiting for your guess just now. Follow the game in {channels}.",
        channels=listed(f"<#{channel}>" for channel in channels[:5]),
    )


def all_hands(game: str, hands: AllHands) -> list[Post]:
    """For a dealer who only deals, in as many posts as it takes."""
    pages = [""]
    for watch in hands.hands:
        mark = " ✅" if all(watch.found) else ""
        line = f"{safe(_way(watch.hand.round))}: {listed(map(bold, watch.hand.messages))}{mark}"
        if len(longer := lines(pages[-1], line)) <= MAX_DESCRIPTION:
            pages[-1] = longer
        else:
            pages.append(line)
    countable = [
        (f"{_way(watch.hand.round)}: {' + '.join(watch.hand.messages)}", watch.hand.round.key)
        for watch in hands.hands
        if hands.guessing and watch.counting and not all(watch.found)
    ]
    controls = menus(Press(Verb.COUNT_FOR, game), _("Count a guess at…"), countable)
    first, *rest = ([Panel(None, page, MESSAGE)] for page in pages)
    opening = Post(_("Every hand of this wave, for your eyes only."), first, controls=controls)
    return [opening, *(Post(panels=panels) for panels in rest)]


def _way(round_: RoundView) -> str:
    return f"{round_.senders[0].name} → {round_.receivers[0].name}"
