"""Whatever people do, in whatever order, some things always hold."""

import random
from collections import Counter, defaultdict

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from bot.decks.noise import noise_cards
from bot.rules.model import actions, events
from bot.rules.model.settings import Pace
from bot.rules.model.state import Game
from bot.rules.model.views import Phase
from bot.rules.play import deadlines
from tests.rules.books import check_the_scores
from tests.rules.chance import make_a_move
from tests.rules.table import DECK, Table, person


def somebody_does_something(table, chance):
    game = table.game
    anyone = chance.randint(1, min(len(game.players) + 1, 21))
    sender, receiver = chance.choice(table.round.senders), chance.choice(table.round.receivers or (anyone,))
    message = chance.choice(table.round.messages).text
    moves = [
        (15, lambda: table.draw(sender)),
        (5, lambda: table.draw(sender, url="an upload")),
        (4, lambda: table.play(actions.TakeBack, sender)),
        (20, lambda: table.guess(message, receiver)),
        (6, lambda: table.guess("no idea", receiver)),
        (10, lambda: table.play(actions.GiveUp, receiver)),
        (6, lambda: table.play(actions.TakePencil, sender)),
        (2, lambda: table.play(actions.Talk, sender, "an idea")),
        (2, lambda: table.play(actions.Count, sender, chance.randrange(2), speaker=receiver)),
        (2, lambda: table.play(actions.Seal, anyone, person(anyone), message)),
        (2, lambda: table.arrive(sender)),
        (8, lambda: table.wait(chance.choice([5, 70, 200]))),
        (4, lambda: table.leave(chance.choice([anyone, sender, receiver, game.dealer.id]))),
        (9, lambda: table.join(anyone)),
        (40 * (game.phase is Phase.SHOW), lambda: table.power(actions.Skip, game.turn)),
    ]
    make_a_move(table, chance, moves, anyone)


def check_secrets(told, game, knows):
    """Follows who has been shown which message, from the events alone."""
    for event in told:
        if isinstance(event, events.HandDealt):
            for message in event.hand.messages:
                knows[message].add(event.to)
    if game.live:
        for message in game.rounds[-1].messages:
            knows[message.text] |= {user for user in range(1, 100) if game.sees_hand(user, game.live[0])}
            assert not knows[message.text] & set(game.rounds[-1].receivers)
            assert not any(message.text in repr(event) for event in told if event.to == events.CHANNEL)


def check_the_books(game):
    dealt = [round_.messages[-1] for round_ in game.rounds]
    assert Counter([*dealt, *game.messages]) == Counter(DECK)
    check_the_scores(game)


@given(
    size=st.integers(3, 20),
    seed=st.integers(0, 2**32),
    pace=st.sampled_from(Pace),
    dealer_plays=st.booleans(),
    moves=st.sampled_from([30, 150, 600]),
)
def test_any_game_ends_with_its_points_adding_up_and_its_secrets_kept(size, seed, pace, dealer_plays, moves):
    table = Table(size, seed=seed, noise=noise_cards(), pace=pace, dealer_plays=dealer_plays)
    table.hurries = False
    chance, knows = random.Random(seed), defaultdict(set)
    table.power(actions.Start)
    for step in range(moves + 200):
        check_secrets(table.events, table.game, knows)
        posts = [e for e in table.events if isinstance(e, events.Live | events.Closing) and not e.to]
        resting = table.over or (table.game.phase is Phase.SHOW and not table.game.halt)
        assert resting or not posts or isinstance(posts[-1], events.Live), "there is always a post to press"
        table.events.clear()
        if table.over:
            break
        alarm = deadlines.next_alarm(table.game)
        assert alarm is not None, "every state has a deadline"
        assert all(player.sheets >= 0 for player in table.game.players)
        if step < moves:
            somebody_does_something(table, chance)
        else:  # everyone has walked away
            table.wait(max(0, alarm - table.now))
    assert table.game.phase is Phase.OVER
    check_the_books(table.game)
    assert msgspec.json.decode(msgspec.json.encode(table.game), type=Game) == table.game
