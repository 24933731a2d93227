"""Made-up days of the daily, for the tests and the benchmark of its post."""

from itertools import cycle, islice

from msgspec.structs import replace

from bot.rules.model.daily_events import DayPost
from bot.rules.model.daily_views import Fate, Ranked, Tale
from bot.rules.model.views import Outcome, Said
from tests.art.pictures import table_views as views


def tale(players, turn, *, rounds=1, found=1, applause=0, noises=("fog", "jigsaw"), **words):
    """Each sketch has up to three receivers. All miss round 1 of two, and `found` of them find the last."""
    ring = list(islice(cycle(players), turn, turn + 5))
    outcomes = [*[Outcome.MISSED] * (rounds - 1), Outcome.RECEIVED if found else Outcome.MISSED]
    story, fates = views.story(ring, *outcomes, turn=turn, noises=noises, sealed=0, **words), []
    for place, told in enumerate(story.rounds):
        artist, receivers = ring[place], tuple(ring[place + 1 :][: min(3, len(players) - 1)])
        view = replace(told.round, senders=(artist,), illustrator=artist, receivers=receivers)
        wrong = tuple(Said(by, said.text) for by, said in zip(cycle(receivers), told.wrong))
        finders = receivers[:found] if told.outcome is Outcome.RECEIVED else ()
        fates.append(Fate(replace(told, round=view, wrong=wrong), finders, applause, open=False))
    return Tale(tuple(fates))


def day(players, tales, **changes):
    post = DayPost(
        day=12,
        tales=tuple(tales),
        more_turns=0,
        visitors=players[:30],
        visits=len(players),
        streaks=tuple(map(Ranked, players[::-1], (11, 7, 7, 3, 2))),
        season=202703,
        leaders=tuple(map(Ranked, players, (1240, 985, 610, 610, 75))),
        past_season=0,
        finalists=(),
        waiting=2,
        next_post=1_804_000_000,
    )
    return replace(post, **changes)
