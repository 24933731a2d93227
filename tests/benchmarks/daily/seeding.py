"""Dailies that are already under way, written by the real store without playing each visit."""

from functools import cache

from msgspec.structs import replace

from bot.decks.noise import noise_cards
from bot.decks.packs import built_in_packs
from bot.rules.model.cards import NoiseKind, Receiver
from bot.rules.model.daily import Member
from bot.rules.model.points import SENDER_POINTS
from bot.rules.model.round_state import Guessed, Round
from bot.rules.model.views import Outcome
from bot.store.daily import members, pool
from bot.store.database import Statement
from tests.benchmarks.daily.model import FINDING

APPLAUDING = 0.3


@cache
def _cards():
    noise = [card for card in noise_cards().values() if card.kind is not NoiseKind.CLOCK]
    return [card for pack in built_in_packs().values() for card in pack], noise


def visited(daily, who, day, when, chance):
    """A member in the middle of a season, whose latest visit was on `day`."""
    streak, season, finds = chance.randint(1, 6), daily.season, chance.randrange(60)
    points = SENDER_POINTS[1] * chance.randrange(60)
    return [
        *members.note_visit(daily.guild, Member(who, day, streak, streak), season, when),
        members.score(daily.guild, who.id, season, cards=finds, sender_points=points),
    ]


def sketch(guild, artist, picture, when, chance, under=None):
    """The round as its receivers play it, and its statements. `under` is the round that it is drawn on."""
    (cards, noise), id = _cards(), f"{chance.getrandbits(56):014x}"
    messages = (*(under.messages if under else ()), chance.choice(cards))
    round_ = Round(
        1,
        len(messages),
        (artist.id,),
        messages,
        chance.choice(noise),
        Receiver.NEXT,
        (),
        artist.id,
        origin=id,
    )
    return round_, [
        *([pool.take(under.origin, artist.id)] if under else []),
        *pool.add(guild, id, round_, under and under.origin, when),
        Statement("INSERT INTO daily_pictures VALUES (?, ?, ?, NULL)", (id, picture.drawn, picture.received)),
    ]


def reception(round_, who, when, chance):
    wrong = [card.text for card in chance.sample(_cards()[0], chance.randrange(4))]
    played = replace(
        round_,
        receivers=(who.id,),
        guesses=tuple(Guessed(id, who.id, text, False, False) for id, text in enumerate(wrong)),
        outcome=Outcome.RECEIVED if chance.random() < FINDING else Outcome.MISSED,
    )
    return [
        pool.begin_reception(round_.origin, who.id, when),
        *pool.end_reception(played),
        *(pool.applaud(round_.origin, who.id) if chance.random() < APPLAUDING else ()),
    ]
