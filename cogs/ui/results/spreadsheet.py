"""A game as `results.csv`, one row a round, for a teacher's spreadsheet."""

import re
from collections.abc import Iterable, Sequence

from bot.decks.export import spreadsheet_file
from bot.language import pgettext
from bot.language.cards import noise_card
from bot.rules.model.views import Outcome, RoundStory, Story

# Excel would turn 1/2 and 3-4 into dates, 007 into 7, and round off a long number.
_REWRITTEN = re.compile(r"(?![1-9]\d{0,10}$|0$)\d[\d ,./:eE+-]*")


def results_csv(stories: Sequence[Story], *, in_waves: bool) -> bytes:
    rounds = [told for story in stories for told in story.rounds]
    headings = [
        pgettext("heading in results.csv", "turn"),
        *([pgettext("heading in results.csv", "wave")] if in_waves else []),
        pgettext("heading in results.csv", "round"),
        pgettext("heading in results.csv", "messages"),
        pgettext("heading in results.csv", "noise"),
        pgettext("heading in results.csv", "sender"),
        pgettext("heading in results.csv", "receivers"),
        pgettext("heading in results.csv", "outcome"),
        pgettext("heading in results.csv", "guesses"),
        pgettext("heading in results.csv", "found by"),
    ]
    return spreadsheet_file([headings, *(_row(told, in_waves) for told in rounds)])


def _row(told: RoundStory, in_waves: bool) -> list[str]:
    round_ = told.round
    return [
        str(round_.turn),
        *([str(round_.wave)] if in_waves else []),
        str(round_.number),
        _cell(told.messages),
        noise_card(round_.noise).name if round_.noise else "",
        _cell(sender.name for sender in round_.senders),
        _cell(receiver.name for receiver in round_.receivers),
        _outcome(told),
        _cell(f"{guess.by.name}: {guess.text}" for guess in told.guesses),
        _cell(finder.name for finder in dict.fromkeys(told.finders) if finder),
    ]


def _cell(texts: Iterable[str]) -> str:
    """On one line, since a formula could hide behind a tab or a line break."""
    cell = " ".join(" | ".join(texts).split())
    return f"'{cell}" if _REWRITTEN.fullmatch(cell) else cell


def _outcome(told: RoundStory) -> str:
    if told.void:
        return pgettext("outcome in results.csv", "void")
    if told.cut_short:
        return pgettext("outcome in results.csv", "cut short")
    return {
        Outcome.RECEIVED: pgettext("outcome in results.csv", "received"),
        Outcome.MISSED: pgettext("outcome in results.csv", "missed"),
        Outcome.UNSENT: pgettext("outcome in results.csv", "unsent"),
    }[told.outcome]
