"""Views of games that would take long to play."""

from bot.engine.presenter import Place
from bot.rules.model.cards import Receiver
from bot.rules.model.views import Outcome, Person, Presence, RoundStory, RoundView, ScoreCard, Seat
from cogs.ui.post import Scene

SCENE = Scene(
    Place(game="game", guild=1, channel=2),
    typing=True,
    canvas_link=lambda sheet, user: None,
    has_computers=lambda: False,
    why_no_uploads=lambda user: None,
    has_daily=False,
)


def people(count, called="P{}"):
    return tuple(Person(10**18 + number, called.format(number), "p") for number in range(count))


def scores(points, called="P{}", **fields):
    players = people(len(points), called)
    seats = (Seat(who, Presence.HERE, 0, sent, ()) for who, sent in zip(players, points, strict=True))
    return ScoreCard(tuple(seats), turn=1, cards_to_win=5, **fields)


def round_view(sender, *receivers, turn=1, wave=0):
    return RoundView(turn, 1, (sender,), sender, None, next(iter(Receiver)), receivers, wave)


def told(view, message="kite", *, sealed=(), **fields):
    return RoundStory(view, (message,), Outcome.MISSED, (None,), (), sealed, **fields)
