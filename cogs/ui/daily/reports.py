"""Report and Take down under a day's post."""

from collections.abc import Sequence
from dataclasses import replace

from bot.language import _, deferred
from bot.store.daily.shown import Shown
from cogs.ui import report_posts
from cogs.ui.controls import Press, Verb, button, menu
from cogs.ui.daily.steps import REPORT_IT
from cogs.ui.post import Panel, Post

MODERATORS_ONLY = deferred("That takes the Manage Messages permission. Ask someone who has it.")
PASSED_ON = deferred("I have passed your report on to someone who can take the sketch down.")


def which_to_report(sketches: Sequence[Shown]) -> Post:
    options = [
        (f"{each.card} · {each.artist.name}" if each.artist else each.card, each.sketch) for each in sketches
    ]
    return Post(
        str(report_posts.WHICH), controls=[menu(Press(Verb.DAY_REPORT_PICK), _("Choose a sketch"), options)]
    )


def ask_to_report(sketch: str) -> Post:
    return Post(str(REPORT_IT), controls=[button(Verb.DAY_REPORT_SURE, sketch)])


def which_to_take_down(message: int, pictures: Sequence[tuple[Panel, list[int]]]) -> Post:
    """Each picture comes with the numbers of its turns."""
    options = [(str(number), "-".join(map(str, turns))) for number, (_, turns) in enumerate(pictures, 1)]
    return Post(
        _("Which picture should go? It is deleted for good, with every sketch in it."),
        [replace(panel, title=str(number)) for number, (panel, _turns) in enumerate(pictures, 1)],
        controls=[menu(Press(Verb.DAY_TAKE_DOWN_PICK, detail=str(message)), _("Take down"), options)],
    )
