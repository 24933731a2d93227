"""Moves made by chance, for the tests of what holds in any game."""

from contextlib import suppress

from bot.rules.model import actions
from bot.rules.model.refusals import Refusal
from tests.rules.table import person


def make_a_move(table, chance, moves, anyone):
    """One of `moves`, which are weights and functions, or else something that can befall any game."""
    weights, choices = zip(*moves, *interruptions(table, chance, anyone), strict=True)
    with suppress(Refusal):
        chance.choices(choices, weights)[0]()


def interruptions(table, chance, anyone):
    game, key = table.game, chance.choice(table.game.rounds[-12:]).key

    def jump(seconds):
        table.now += seconds
        table.do(actions.Outage(seconds) if seconds > 0 else actions.ClockSetBack(-seconds))

    return [
        (1, lambda: table.power(actions.Pause)),
        (6, lambda: table.power(actions.Resume)),
        (0.7, lambda: table.power(actions.Skip)),
        (0.2, lambda: table.power(actions.Kick, anyone)),
        (0.2, lambda: table.do(actions.Forget(anyone))),
        (0.3, lambda: table.do(actions.SendAway(anyone))),
        (0.7, lambda: table.power(actions.TakeDown, key, chance.random() < 0.5)),
        (1, lambda: table.do(actions.Report(person(anyone), by=anyone, round=key))),
        (0.7, lambda: table.power(actions.LetThrough, key)),
        (0.5, lambda: table.power(actions.Void, key)),
        (0.7, lambda: table.do(actions.Repost())),
        (1, lambda: jump(chance.choice([1, 100, 1000, -100]))),
        (0.5, lambda: table.do(actions.SwitchCanvas(not game.canvas))),
        (0.2, lambda: table.do(actions.LoseAccess())),
    ]
