"""Seeded random games with computers."""

import random

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from bot.decks.noise import noise_cards
from bot.rules.model import actions, events
from bot.rules.model.cards import NoiseKind
from bot.rules.model.settings import TABLE_MODES, GameMode
from bot.rules.model.state import Game
from bot.rules.play import deadlines
from bot.rules.play.computer_moves import Drawing, pending
from tests.rules.books import check_the_scores
from tests.rules.chance import make_a_move
from tests.rules.computers import WRONG, lobby, make
from tests.rules.table import DECK, DOODLES, TEACHER


def someone_acts(table, chance):
    game, anyone = table.game, chance.randint(1, 4)
    round_ = chance.choice(game.live or game.rounds)
    sender, receiver = chance.choice(round_.senders), chance.choice(round_.receivers or (anyone,))
    secrets = [[message.text, *WRONG] for message in round_.messages]
    due = chance.choice([*pending(game), None])
    moves = [
        (
            60 * bool(due),
            lambda: make(table, due, secrets if due.round == round_.key and chance.random() < 0.2 else None),
        ),
        (15 * (sender > 0), lambda: make(table, Drawing(sender, round_.key, 0, 0, None))),
        (
            8 * (receiver > 0),
            lambda: table.do(actions.Guess(next(table.ids), secrets[-1][0], by=receiver, round=round_.key)),
        ),
        (8 * (receiver > 0), lambda: table.do(actions.GiveUp(by=receiver, round=round_.key))),
        (6, lambda: table.wait(chance.choice([5, 70, 200]))),
        (3, lambda: table.leave(anyone)),
        (8, lambda: table.join(anyone)),
        (2, lambda: table.power(actions.AddComputers, False, DOODLES)),
    ]
    make_a_move(table, chance, moves, anyone)


@given(
    people=st.integers(1, 4),
    computers=st.integers(2, 8),
    seed=st.integers(0, 2**32),
    mode=st.sampled_from(TABLE_MODES),
    dealer=st.sampled_from([1, 1, TEACHER]),
    cards=st.sampled_from([32, 200]),
)
def test_any_game_with_computers_keeps_their_rules_and_ends(people, computers, seed, mode, dealer, cards):
    chance = random.Random(seed)
    order = [*range(1, people + 1), *range(-computers, 0)]
    chance.shuffle(order)
    doodles = DECK[:32] if cards == 32 else DOODLES
    table = lobby(
        *order, dealer=dealer, noise=noise_cards(), seed=seed, mode=mode, deck=DECK[:cards], doodles=doodles
    )
    table.power(actions.Start)
    for step in range(500):
        game = table.game
        assert not game.dealer.computer
        if table.over:
            break
        assert game.halt or game.attended
        if step < 300:
            someone_acts(table, chance)
        else:
            table.wait(max(0, deadlines.next_alarm(game) - table.now))
    assert table.over
    assert all(event.to >= 0 for event in table.events)
    for event in table.events:
        if isinstance(event, events.TimeRunningOut | events.TimerTurned):
            assert not any(who.computer for who in event.who)
    for round_ in table.game.rounds:
        if (round_.illustrator or 0) < 0:
            assert round_.messages[-1] in doodles
            assert round_.noise.kind in (NoiseKind.LINE, NoiseKind.CLOCK)
            assert max(round_.senders) < 0
    if mode is GameMode.TABLETOP:
        dealt = [round_.messages[-1] for round_ in table.game.rounds]
        assert len(set(dealt)) == len(dealt)
    check_the_scores(table.game)
    assert msgspec.json.decode(msgspec.json.encode(table.game), type=Game) == table.game
