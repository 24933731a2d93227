"""What the table is told of a pause, of its timer, and of who comes and goes."""

from bot.language import _, duration
from bot.rules.model import events
from bot.rules.model.events import News
from bot.rules.model.settings import MIN_PLAYERS
from bot.rules.model.traits import TRAITS
from bot.rules.model.views import Halt, Phase
from cogs.ui import rounds, verdicts
from cogs.ui.controls import Verb, button
from cogs.ui.post import Post, Scene
from cogs.ui.text import countdown, lines, mentions, name, names, sentences


def paused(event: events.Paused, scene: Scene, *, closed: bool) -> Post:
    if closed:
        return Post("⏸️ " + _("The game was paused here."))
    assert event.deadline is not None
    # Translators: Discord fills in {countdown}, as in "in 5 minutes".
    ends = _(
        "If it stays paused, it ends {countdown}, scored as it stands.", countdown=countdown(event.deadline)
    )
    verbs = [Verb.JOIN, Verb.LEAVE]
    if event.halt is Halt.TOO_FEW:
        why = _("The game waits until {players} are playing. Anyone can press **Join**.", players=MIN_PLAYERS)
        more = _("Away: {players}.", players=names(event.away)) if event.away else None
        verbs += [Verb.ADD_COMPUTER] if scene.has_computers() and not event.hindrance else []
    elif event.halt is Halt.NO_PEOPLE:
        why, more = _("Only computers are left, so the game waits. Anyone can press **Join**."), None
    else:
        if event.halt is Halt.NO_ACCESS:
            why = _("The game is paused because I could not post here.")
        elif event.halt is Halt.OUTAGE:
            why = _(
                "I was offline for a while, so the game is paused. "
                "Anything sent meanwhile has to be sent again."
            )
        else:
            why = _("The game is paused and the timer stands still.")
        more = _("{dealer} or a moderator can **Resume** it.", dealer=name(event.dealer))
        verbs.insert(0, Verb.RESUME)
    return Post(
        lines("⏸️ " + sentences(why, more), f"-# {ends}"),
        controls=[button(verb, scene.place.game) for verb in verbs],
    )


def notice(event: events.Notice, scene: Scene) -> Post:
    who, channel = name(event.who), f"<#{scene.place.channel}>"
    back = button(Verb.JOIN, scene.place.game, label=_("I'm back"))
    if event.news is News.SILENCED:
        silenced = _("{player} cannot write here just now, and is away until they can.", player=who)
        return Post(f"💤 {silenced}", controls=[back])
    if event.news is News.AWAY:
        away = _(
            "{player}, your timer ran out twice, so you are marked as away. Your seat and points are kept.",
            player=mentions([event.who]),
        )
        return Post(f"💤 {away}", controls=[back], pings=[event.who])
    if event.news is News.GAVE_UP:
        return verdicts.gave_up(event.who)
    if event.news is News.SKETCH_LOST:
        lost = _(
            "{player}, I could not read the picture that you sent. "
            "Please send another. You have a fresh timer.",
            player=mentions([event.who]),
        )
        return Post(f"🔌 {lost}", pings=[event.who])
    return Post(
        {
            News.JOINED: "👋 " + _("{player} joins, and plays from the next deal on.", player=who),
            News.NO_SKETCH: _(
                "No sketch from {player} has reached you, "
                "so you have nothing to guess in {channel} this wave.",
                player=who,
                channel=channel,
            ),
            News.NO_RECEIVER: _(
                "{player} has left, so your cards of this wave in {channel} are dead.",
                player=who,
                channel=channel,
            ),
            News.BLIND: "🔌 "
            + _(
                "The computers cannot see at the moment, so they make no guess. "
                "A sketch that only computers receive is nobody's miss."
            ),
            News.BACK: "👋 " + _("{player} is back.", player=who),
            News.LEFT: "🚪 " + _("{player} has left the game.", player=who),
            News.KICKED: "🚪 " + _("{player} was removed from the game.", player=who),
            News.DEALS: "🎲 " + _("{player} is the dealer now.", player=who),
            News.NO_LOBBY: _(
                "I cannot post in {channel}, so your lobby there is closed. Have my "
                "permissions checked, or in a private thread @mention me. Then use `/game new` again.",
                channel=channel,
            ),
            News.NO_ACCESS: "⏸️ "
            + _(
                "I can no longer post in {channel}, so your game there is paused. Have its "
                "permissions restored or its thread unlocked, then use `/game resume` there.",
                channel=channel,
            ),
        }[event.news]
    )


def time_running_out(event: events.TimeRunningOut, scene: Scene) -> Post:
    values = {"players": mentions(event.who), "duration": duration(event.seconds)}
    warning, verb = {
        Phase.HUDDLE: (_("{players}, {duration} left to take the pencil!", **values), Verb.PENCIL),
        Phase.DRAWING: (_("{players}, {duration} left to send your sketch!", **values), Verb.HAND),
        Phase.GUESSING: (_("{players}, {duration} left to guess!", **values), Verb.GUESS),
    }[event.phase]
    # With private sketches, each player means their own round, and may not have seen its sketch yet.
    press = (
        button(Verb.HAND, scene.place.game)
        if TRAITS[scene.place.mode].private_sketches
        else button(verb, scene.place.game, event.round.key)
    )
    why = rounds.MOST_ARE_DONE if event.last_call else None
    return Post(f"⏰ {sentences(warning, why)}", controls=[press], pings=event.who)


def timer_turned(event: events.TimerTurned) -> Post:
    content = _(
        "{players}, I was cut off for a while. It is still your move, with a fresh timer.",
        players=mentions(event.who),
    )
    return Post(f"🔌 {content}", pings=event.who)


def hands_late(event: events.HandsLate, scene: Scene) -> Post:
    content = _(
        "{players}, I cannot reach you by DM just now. Press **My cards** to see your move.",
        players=mentions(event.who),
    )
    return Post(f"📭 {content}", controls=[button(Verb.HAND, scene.place.game)], pings=event.who)
