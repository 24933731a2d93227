"""A party's awards, with its best sketch drawing itself."""

from bot.language import _, listed, ngettext
from bot.rules.model.show_views import Awards, BestGuess, BestSketch, SharpestEye
from cogs.ui.controls import Verb, button
from cogs.ui.post import Post, picture
from cogs.ui.text import bold, few_names, lines, name, safe, sentences, short

_LONGEST_GUESS = 60


def awards(won: Awards, game: str, animation: bytes | None) -> Post:
    content = lines(
        "### 🏅 " + _("The awards"),
        _sharpest_eye(won.eye) if won.eye else None,
        _best_guess(won.guess) if won.guess else None,
        _best_sketch(won.sketch) if won.sketch else None,
    )
    if won.sketch is None or animation is None:
        return Post(content)
    round_, messages = won.sketch.told.round, listed(won.sketch.told.messages)
    alt = _("{artist}'s sketch of {messages}.", artist=round_.senders[0].name, messages=messages)
    report = button(Verb.REPORT, game, round_.key)
    return Post(content, files=[picture("best-sketch", animation, alt)], controls=[report])


def _best_sketch(best: BestSketch) -> str:
    artist, messages = name(best.told.round.senders[0]), listed(map(bold, best.told.messages))
    won = _("**Best sketch:** {messages}, by {artist}.", messages=messages, artist=artist)
    return "🎨 " + sentences(won, _claps(best.applause))


def _best_guess(best: BestGuess) -> str:
    won = _(
        "**Best wrong guess:** {player} took {messages} for “{guess}”.",
        player=name(best.said.by),
        messages=listed(map(bold, best.told.messages)),
        guess=safe(short(best.said.text, _LONGEST_GUESS)),
    )
    return "🤪 " + sentences(won, _claps(best.applause))


def _sharpest_eye(best: SharpestEye) -> str:
    return "👀 " + ngettext(
        "**Sharpest eye:** {players}, with {count} message found.",
        "**Sharpest eye:** {players}, with {count} messages found.",
        best.found,
        players=few_names(best.who),
    )


def _claps(count: int) -> str | None:
    return f"👏 {count}" if count else None
