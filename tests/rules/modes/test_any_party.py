"""Whatever people do at a party, in whatever order, some things always hold."""

import random
from collections import Counter, defaultdict

import msgspec
import pytest

from bot.decks.noise import noise_cards
from bot.rules.model import actions, events
from bot.rules.model.cards import Message
from bot.rules.model.events import Ending
from bot.rules.model.moderation_events import Reported
from bot.rules.model.settings import Pace
from bot.rules.model.show_views import Control
from bot.rules.model.state import Game
from bot.rules.model.told import sketches_in
from bot.rules.model.views import Outcome, Phase, Presence
from bot.rules.play import deadlines
from tests.rules.books import check_the_scores
from tests.rules.chance import make_a_move
from tests.rules.party import Party
from tests.rules.table import DECK

LARGE_DECK = [Message(f"thing {number}") for number in range(100, 500)]
SIZES = [*range(3, 9)] * 5 + [12, 20, 28, 40]


def somebody_does_something(table, chance):
    game = table.game
    anyone = chance.randint(1, len(game.players) + 1)
    player = chance.choice(table.wave).senders[0]
    awaited = chance.choice(game.must_act or (player,))
    pending = [(each.id, round_) for round_ in game.live for each in round_.pending]
    picture, its_round = chance.choice(pending or [(0, table.round)])
    busy = len(table.wave) if game.live and not game.halt else 0
    somewhere = {"by": anyone, "round": chance.choice(table.wave).key}

    moves = [
        (6 * busy, lambda: (table.send if game.phase is Phase.DRAWING else table.find)(awaited)),
        (2 * busy, lambda: table.give_up(awaited)),
        (busy, lambda: table.guess("no idea", awaited)),
        (busy / 2, lambda: table.play(actions.Swap, player)),
        (busy, lambda: table.use_canvas(player)),
        (busy / 2, lambda: table.play(actions.DrawOn, player)),
        (busy / 2, lambda: table.play(actions.KeepSketch, chance.choice([player, awaited]))),
        (2, lambda: table.play(actions.Count, player, chance.randrange(2), speaker=table.route[player])),
        (2, lambda: table.arrive(player)),
        (6, lambda: table.play(actions.SketchReady, its_round.senders[0], picture) if pending else None),
        (
            2,
            lambda: table.do(
                chance.choice([actions.SketchRefused, actions.SketchLost])(picture, its_round.key)
            ),
        ),
        (6, lambda: table.wait(chance.choice([3, 10, 50]))),
        (2, lambda: table.leave(chance.choice([anyone, awaited, game.dealer.id]))),
        (4, lambda: table.join(anyone)),
        (6, lambda: table.power(actions.Steer, game.party.wave, chance.choice(list(Control)))),
        (busy, lambda: table.do(actions.SideGuess(next(table.ids), "potato", **somewhere))),
        (busy / 2, lambda: table.do(actions.NextSide(**somewhere))),
        (2, lambda: table.do(actions.Applaud(**somewhere))),
    ]
    make_a_move(table, chance, moves, anyone)


class Observer:
    """Follows who has been shown what."""

    def __init__(self, repeats):
        self.repeats = repeats
        """The deck is so small that a message can be live in one turn and revealed in another."""
        self.wave = 0
        self.shown = Counter()
        self.knows = defaultdict(set)
        self.open_posts = set()

    def follow(self, told, game):
        for event in told:
            assert msgspec.json.decode(msgspec.json.encode(event), type=type(event)) == event
            self.check_sketches(event, game)
            if isinstance(event, events.HandDealt):
                assert game.round(event.hand.round.key).senders == (event.to,)
                self.knows[event.hand.round.turn].add(event.to)
            elif isinstance(event, events.Slide):
                self.shown.update(story.turn for story in event.stories)
            elif isinstance(event, events.RoundTold) and event.due and event.told == event.story.rounds[-1]:
                self.shown[event.story.turn] = 1  # a step back or a pause tells it again
            if isinstance(event, events.Live):
                self.open_posts.add(event.to)
            elif isinstance(event, events.Closing):
                self.open_posts.discard(event.to)
        self.check_secrets(told, game)
        self.check_posts(game)
        if game.party.wave > self.wave:
            self.wave = game.party.wave
            self.check_deal(game)

    def check_sketches(self, event, game):
        if isinstance(event, events.SketchShown):
            assert game.round(event.round.key).receivers == (event.to,)
        elif isinstance(event, events.HandDealt):
            assert all(game.round(key).receivers == (event.to,) for key in sketches_in(event))
        else:
            shows = events.Slide | events.RoundTold | events.AwardsGiven | Reported
            assert isinstance(event, shows) or not sketches_in(event)

    def check_secrets(self, told, game):
        assert set(self.shown.values()) <= {1}
        waiting = () if game.phase is Phase.OVER else game.party.waiting
        secret = [*game.live, *(game.rounds_of(turn)[0] for turn in waiting)]
        assert not any(self.shown[round_.turn] for round_ in secret)
        assert not any(round_.receivers[0] in self.knows[round_.turn] for round_ in game.live)
        if not self.repeats:
            said = repr([event for event in told if not isinstance(event, events.HandDealt)])
            assert not any(message.text in said for round_ in secret for message in round_.messages)

    def check_posts(self, game):
        """Just those who are awaited hold a post with a timer, and the channel has one outside the show.

        Whoever draws on after sending has the canvas instead.
        """
        have_sent = {r.illustrator for r in game.live if r.sent and game.phase is Phase.DRAWING}
        in_channel = game.halt or game.phase not in (Phase.SHOW, Phase.OVER)
        expected = {
            *(() if game.halt else set(game.must_act) - have_sent),
            *([events.CHANNEL] if in_channel else []),
        }
        assert (
            self.open_posts - ({events.CHANNEL} if game.phase is Phase.SHOW and not game.halt else set())
            == expected
        )
        assert game.here(game.must_act) == game.must_act

    def check_deal(self, game):
        wave = [round_ for round_ in game.rounds if round_.wave == self.wave]
        senders, receivers = [r.senders[0] for r in wave], [r.receivers[0] for r in wave]
        assert sorted(senders) == sorted(receivers) == sorted(set(senders))
        assert len({round_.card for round_ in wave}) == 1
        drawing = {round_.senders[0]: set(round_.messages) for round_ in wave}
        assert not any(drawing[round_.receivers[0]] & set(round_.messages) for round_ in wave)
        if game.phase is Phase.DRAWING and len(game.live) == len(wave):
            assert set(senders) == {p.person.id for p in game.players if p.presence is Presence.HERE}
        for second in (round_ for round_ in wave if round_.number == 2):
            first = game.rounds_of(second.turn)[0]
            assert (first.wave, first.outcome) == (self.wave - 1, Outcome.MISSED)
            assert (first.receivers, first.messages) == (second.senders, second.messages[:1])


@pytest.mark.parametrize(("seed", "size"), list(enumerate(SIZES)))
def test_any_party_ends_with_its_points_adding_up_and_its_secrets_kept(seed, size):
    chance = random.Random(seed)
    deck = DECK[:20] if chance.random() < 0.3 else LARGE_DECK
    table = Party(
        size,
        seed=seed,
        deck=deck,
        noise=noise_cards(),
        pace=chance.choice(list(Pace)),
        dealer_plays=chance.random() < 0.7,
        minutes=chance.choice([None, None, 4]),
    )
    observer, moves = Observer(repeats=len(deck) == 20), size * chance.choice([5, 25, 80])
    table.power(actions.Start)
    for step in range(moves + 200):
        game = table.game
        observer.follow(table.events, game)
        if table.over:
            break
        table.events.clear()
        alarm = deadlines.next_alarm(game)
        assert alarm is not None, "every state has a deadline"
        assert game.phase is not Phase.SHOW or game.halt or game.party.held or table.time_left <= 10
        assert all(player.sheets >= 0 for player in game.players)
        if step % 10 == 0:
            assert msgspec.json.decode(msgspec.json.encode(game), type=Game) == game
        if step < moves:
            somebody_does_something(table, chance)
        else:  # everyone has walked away
            table.wait(max(0, alarm - table.now))
    assert table.over
    check_the_scores(table.game)
    assert [story.turn for story in table.last(events.Album).stories] == list(table.game.turns)
    if table.last(events.GameEnded).ending in (Ending.CARDS, Ending.BARREN, Ending.TIME_LIMIT):
        assert sorted(observer.shown) == list(table.game.turns)
