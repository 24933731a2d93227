"""Reporting a sketch: the question, the answers, and the report that someone decides on."""

from bot.engine.presenter import Decision, Place, Report, channel_url
from bot.language import _, deferred
from bot.rules.model.views import Person, Withheld
from cogs.ui.controls import Control, Verb, button, link
from cogs.ui.post import File, Post, picture
from cogs.ui.text import lines, name, safe, sentences, small

FLAG = "🚩"
WHICH = deferred("Which sketch do you want to report?")
HELD = deferred("Reported. The sketch stays hidden unless the dealer or a moderator lets it through.")
HIDDEN = deferred(
    "It is hidden from you where I can do that, but not from the others. For that, ask a moderator."
)
PASSED_ON = deferred("That game is over, so I have passed your report on to someone who can delete the post.")
LET_THROUGH = deferred("The sketch is let through.")
NEVER_SHOWN = deferred("That game is over. The sketch stayed out of its album.")


def ask_to_report(game: str, round_: int, message: int, artist: Person | None) -> Post:
    who = _("{artist} drew this.", artist=name(artist)) if artist else None
    question = _("Report this sketch as offensive? The dealer or a moderator sees that the report is yours.")
    sure = button(Verb.REPORT_SURE, game, round_, detail=str(message))
    return Post(sentences(who, question), controls=[sure])


def why_withheld(why: Withheld | None) -> str | None:
    if why is Withheld.DOWN:
        return "🚫 " + _("The sketch was taken down.")
    return f"{FLAG} " + _("The sketch was reported, and is not shown.") if why else None


def sketch_buttons(game: str, round_: int, why: Withheld | None, *, guessing: bool) -> list[Control]:
    """What goes under a sketch, or in the place of one that is withheld."""
    if why is None:
        return [button(Verb.REPORT, game, round_)]
    return [button(Verb.LOOK, game, round_)] if why is Withheld.REPORTED and guessing else []


def spoiler(sketch: bytes | None) -> list[File]:
    """Discord blurs a file with such a name until it is tapped."""
    return [picture("SPOILER_reported", sketch, _("A sketch that was reported."))] if sketch else []


def report(told: Report, place: Place) -> Post:
    """For those who decide. It takes nothing for granted but what the report holds."""
    reported = _("A sketch was reported.")
    if told.by:
        where = f"<#{place.channel}>"
        reported = _("{player} reported a sketch in {channel}.", player=name(told.by), channel=where)
    content = lines(f"{FLAG} {reported}", _artists(told))
    buttons, kicks = _in_the_daily(told) if told.first else _in_a_game(told)
    if told.decision:
        return Post(
            lines(content, decided(told.decision)),
            controls=kicks if told.decision is Decision.TAKEN_DOWN else [],
        )
    buttons += kicks
    if told.post:
        url = f"{channel_url(place.guild, place.channel)}/{told.post}"
        buttons.append(link(label=_("To the post"), url=url))
    if not (told.picture or told.over or told.first):
        buttons.append(_review(told))
    # A daily has no end, so its Kick does more than a game's.
    blocks = (
        _("**Kick** blocks the artist from all of this server's games.") if told.first and kicks else None
    )
    return Post(
        lines(content, small(sentences(_advice(told), blocks))), files=spoiler(told.picture), controls=buttons
    )


def _in_a_game(told: Report) -> tuple[list[Control], list[Control]]:
    """The buttons that decide on the sketch, and those that kick its artists."""
    buttons = [] if told.over else [button(Verb.LET_THROUGH, told.game, told.round)]
    buttons.append(button(Verb.UPHOLD, told.game, told.round))
    if told.under:
        buttons.append(button(Verb.UPHOLD, told.game, told.round - 1, label=_("Take both down")))
    artists = [who for who in (told.artist, told.under) if who and not who.computer]
    return buttons, [kick_button(told.game, who, named=told.under is not None) for who in artists]


def _in_the_daily(told: Report) -> tuple[list[Control], list[Control]]:
    buttons = [button(verb, told.game, told.round) for verb in (Verb.DAILY_LET_THROUGH, Verb.DAILY_UPHOLD)]
    if told.first != told.game:
        buttons.append(button(Verb.DAILY_UPHOLD, told.first, told.round, label=_("Take both down")))
    kicks = []
    for who, sketch in ((told.artist, told.game), (told.under, told.first)):
        if who:
            label = _("Kick {player}", player=who.name) if told.under else None
            kicks.append(button(Verb.DAILY_KICK, sketch, told.round, detail=str(who.id), label=label))
    return buttons, kicks


def call_for_review(told: Report) -> Post:
    """For the game's own channel, so it names neither the reporter nor the artist."""
    reported = f"{FLAG} " + _("A sketch was reported.")
    if told.decision:
        return Post(small(sentences(reported, decided(told.decision))))
    if told.dealer:
        call = _("{dealer}, or a moderator: please press **Review**.", dealer=f"<@{told.dealer.id}>")
    else:
        call = _("A moderator can press **Review**.")
    return Post(
        sentences(reported, call), controls=[_review(told)], pings=[told.dealer] if told.dealer else []
    )


def kick_button(game: str, who: Person, *, named: bool = False) -> Control:
    label = _("Kick {player}", player=who.name) if named else None
    return button(Verb.KICK, game, detail=str(who.id), label=label)


def _review(told: Report) -> Control:
    # Translators: a button that shows a reported sketch to whoever decides on it.
    label = _("Review")
    return button(Verb.DAILY_REVIEW if told.first else Verb.TAKE_DOWN, told.game, told.round, label=label)


def _artists(told: Report) -> str:
    def called(who: Person) -> str:
        """Anyone can take another's display name, so a moderator needs the username."""
        return name(who) if who.computer else f"{name(who)} ({safe(who.username)})"

    return sentences(
        _("{artist} drew this.", artist=called(told.artist)) if told.artist else None,
        _("It is drawn on a sketch by {artist}.", artist=called(told.under)) if told.under else None,
    )


def _advice(told: Report) -> str:
    if told.over:
        return _("That game is over, and its album is already posted.")
    if told.first and told.post:
        return _("It is already in the day's post.")
    if not told.picture:
        why = _("You may have to guess it, so **Review** shows it only once its turn is over.")
    else:
        why = _("Its turn is still being played, so give nothing away.") if told.unrevealed else ""
    return sentences(_("It stays out of all posts unless you let it through."), why)


def decided(decision: Decision) -> str:
    return (
        f"✅ {LET_THROUGH}" if decision is Decision.LET_THROUGH else "🚫 " + _("The sketch was taken down.")
    )
