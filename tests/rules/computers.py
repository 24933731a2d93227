"""Tables with computers, whose moves a test makes for them."""

from bot.rules.model import actions, events
from bot.rules.model.cards import Receiver
from bot.rules.model.plans import Plan
from bot.rules.model.settings import Settings
from bot.rules.play.computer_moves import Drawing, pending
from tests.rules.table import DECK, DOODLES, Table, person

WRONG = [f"wrong {number}" for number in range(30)]


def lobby(*seats, dealer=1, cards=(), noise=(), deck=DECK, doodles=DOODLES, seed=1, **chosen):
    """Negative seats are computers."""
    plan = Plan(person(dealer), tuple(map(person, seats)), Settings(dealer_plays=dealer in seats, **chosen))
    return Table(plan=plan, cards=cards, noise=noise, deck=deck, doodles=doodles, seed=seed)


def started(*seats, cards=(), **options):
    table = lobby(*seats, cards=(*cards, *[Receiver.LEFT] * 60), **options)
    table.power(actions.Start)
    return table


def seats(table):
    return [player.person.id for player in table.game.players]


def next_move(table):
    (move,) = pending(table.game)
    return move


def make(table, move, ranked=None):
    if isinstance(move, Drawing):
        picture = next(table.ids)
        table.do(actions.SketchArrives(picture, by=move.by, round=move.round))
        table.do(actions.SketchReady(picture, by=move.by, round=move.round))
    else:
        table.do(move.choose(ranked or [WRONG] * len(move.words), next(table.ids)))


def guess_it_out(table, ranked=None):
    key = table.round.key
    while any(move.round == key for move in pending(table.game)):
        make(table, next_move(table), ranked)
    return [(event.by.id, event.text) for event in table.all(events.GuessEchoed) if event.judged.round == key]
