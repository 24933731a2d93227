"""What is said of a guess."""

from bot.language import _, deferred, ngettext
from bot.rules.judge import Verdict
from bot.rules.model import events
from bot.rules.model.views import Fit, Person
from cogs.ui.controls import Verb, button
from cogs.ui.post import Post
from cogs.ui.text import bold, lines, name, safe, sentences, small

RIGHT, WRONG, AGAIN = "✅", "❌", "🔁"
CLOSE = deferred("Close! Only you are told.")
CLOSE_IN_PUBLIC = deferred("Close!")
SEALED = deferred("Your guess is sealed. It scores nothing, and is opened when the turn is over.")
ALREADY_FOUND = deferred("That one is already found. Now the other!")
ONE_OF_TWO = deferred("That is one of the two. Now the other!")


def mark(judged: events.Judged) -> str:
    return RIGHT if Verdict.RIGHT in judged.verdicts else AGAIN if judged.already_found else WRONG


def guesses_left(count: int) -> str:
    return small(ngettext("{count} guess left", "{count} guesses left", count))


def tried(text: str, verdict: Verdict) -> str:
    """A line in a list that only the guesser sees."""
    close = f"· **{CLOSE_IN_PUBLIC}**" if verdict is Verdict.CLOSE else None
    return sentences(RIGHT if verdict is Verdict.RIGHT else WRONG, safe(text), close)


def echo(who: Person, text: Fit, judged: events.Judged, game: str) -> Post:
    """A guess as everyone sees it. A close one looks like any wrong one."""
    right = Verdict.RIGHT in judged.verdicts
    parts = [f"{mark(judged)} {name(who)}: {safe(text)}"]
    goes_on = judged.more_to_find and judged.guesses_left != 0
    if right and goes_on:
        parts.append(str(ONE_OF_TWO))
    elif judged.already_found and goes_on:
        parts.append(str(ALREADY_FOUND))
    if goes_on and judged.guesses_left:
        parts.append(guesses_left(judged.guesses_left))
    again = button(Verb.GUESS, game, judged.round, label=_("Guess again"), quiet=True)
    return Post(lines(*parts), controls=[again] if goes_on and not who.computer else [])


def not_repeated(text: str, judged: events.Judged) -> Post:
    """The private answer to a guess that the table is not to read."""
    note = _("It counts as a guess, but it has a word or a link that I do not repeat on this server.")
    return Post(lines(f"{mark(judged)} {safe(text)}", small(note)))


def close_by_dm(text: str, channel: int) -> Post:
    return Post(
        _("{guess} in {channel} is close! Only you are told.", guess=bold(text), channel=f"<#{channel}>")
    )


def gave_up(who: Person) -> Post:
    return Post("🏳️ " + _("{player} gives up.", player=name(who)))


def counted_guess(event: events.Counted) -> Post:
    people = {"sender": name(event.by), "guesser": name(event.guesser)}
    if event.text:
        counts = _("{sender} counts {guesser}'s guess {guess} as right.", guess=bold(event.text), **people)
    else:
        counts = _("{sender} counts what {guesser} said aloud as right.", **people)
    return Post(f"{RIGHT} {sentences(counts, ONE_OF_TWO if event.more_to_find else None)}")
