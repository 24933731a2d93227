"""From the pool's sketches to what a visitor's feedback and the day's post show of them.

Both are told from a game, so that they pass the same gates as any other round.
"""

from collections.abc import Iterable, Mapping
from itertools import chain

from bot.rules.daily import pool
from bot.rules.model.cards import Message, Receiver
from bot.rules.model.daily import HELD_IN_POOL, PoolSketch, PoolTurn
from bot.rules.model.daily_views import Fate, Ranked, Tale
from bot.rules.model.mode_state import Reckoning
from bot.rules.model.names import apart
from bot.rules.model.round_state import Round
from bot.rules.model.state import Game
from bot.rules.model.views import Outcome, Person
from bot.rules.play import visibility
from bot.rules.play.word_gate import folded


def reckoning(turn: PoolTurn, sketch: PoolSketch, number: int, now: float) -> Reckoning:
    """`number` is what the turn is called in the game that tells it."""
    done = [each for each in sketch.receptions if each.outcome]
    found_by = tuple(each.who.id for each in done if each.outcome is Outcome.RECEIVED)
    round_ = Round(
        turn=number,
        number=len(sketch.messages),
        senders=(sketch.artist.id,),
        messages=sketch.messages,
        noise=sketch.noise,
        card=Receiver.NEXT,
        finders=(found_by[0] if found_by else None,) * len(sketch.messages),
        illustrator=sketch.artist.id,
        receivers=tuple(each.who.id for each in done),
        sent=True,
        guesses=tuple(guess for each in done for guess in each.guesses),
        outcome=Outcome.RECEIVED if found_by else Outcome.MISSED,
        cut_short=not done,
        origin=sketch.id,
        holders=HELD_IN_POOL if sketch in pool.held_back(turn) else (),
    )
    return Reckoning(
        round_,
        found_by,
        applause=sum(each.applauded for each in done),
        open=sketch is turn.sketches[-1] and pool.is_open(turn, now),
        passed_to=turn.taken_by.id if turn.taken_by and sketch is turn.sketches[0] else None,
        news=sketch.news,
    )


def for_artist(turn: PoolTurn, user: int) -> tuple[PoolSketch, ...]:
    """Their own sketch, and once the turn is told, the round 2 that was drawn on it."""
    shown = pool.showable(turn) if turn.told else ()
    return tuple(sketch for sketch in turn.sketches if sketch.artist.id == user or sketch in shown)


def cards_guessed(turns: Iterable[PoolTurn], packs: Iterable[Iterable[Message]]) -> tuple[Message, ...]:
    """The cards that come up in their guesses. A visit holds only a part of the deck."""
    receptions = (each for turn in turns for sketch in turn.sketches for each in sketch.receptions)
    said = "\n".join(folded(guess.text) for each in receptions for guess in each.guesses if not guess.right)
    cards = chain.from_iterable(packs) if said else ()
    return tuple(card for card in cards if any(folded(answer) in said for answer in card.answers))


def people_in(turns: Iterable[PoolTurn], beside: Iterable[Person] = ()) -> tuple[Person, ...]:
    """Everyone who took part, with names that tell them apart."""
    people: list[Person] = []
    for turn in turns:
        people += (sketch.artist for sketch in turn.sketches)
        people += (each.who for sketch in turn.sketches for each in sketch.receptions)
        people += [turn.taken_by] if turn.taken_by else []
    return tuple(told_apart(people, beside).values())


def told_apart(people: Iterable[Person], beside: Iterable[Person] = ()) -> dict[int, Person]:
    """By id, with names that differ from each other and from those `beside` them, which stay as they are."""
    named = {who.id: who for who in beside}
    for who in people:
        if who.id not in named:
            named[who.id] = apart(who, named.values())
    return named


def renamed(table: Iterable[Ranked], named: Mapping[int, Person]) -> tuple[Ranked, ...]:
    return tuple(Ranked(named[each.who.id], each.figure) for each in table)


def tale(game: Game, sketches: Iterable[Reckoning]) -> Tale:
    return Tale(
        tuple(
            Fate(
                visibility.round_story(game, each.round, viewer=game.opener),
                visibility.people(game, each.found_by),
                each.applause,
                each.open,
                None if each.passed_to is None else game.person(each.passed_to),
                visibility.people(game, _half_by(each)),
            )
            for each in sketches
        )
    )


def _half_by(sketch: Reckoning) -> tuple[int, ...]:
    right = {guess.by for guess in sketch.round.guesses if guess.right}
    return tuple(user for user in sketch.round.receivers if user in right and user not in sketch.found_by)
