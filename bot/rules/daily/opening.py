"""The games that a daily opens: a member's visit, and the edition that carries a post."""

import random
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from bot.rules.daily import telling
from bot.rules.model.cards import Message, Noise, NoiseKind
from bot.rules.model.computers import COMPUTERS
from bot.rules.model.daily import SKETCHES, Daily, Member, PoolSketch, PoolTurn
from bot.rules.model.mode_state import Doodle, Reckoning, Visit
from bot.rules.model.safeguards import UnfitWords
from bot.rules.model.settings import GameMode, Pace, Settings
from bot.rules.model.state import Game, Player
from bot.rules.model.views import Person, Phase
from bot.rules.modes import visit
from bot.rules.play.move import Move

SPARE_DOODLES = 2 * SKETCHES
FIRST_FEEDBACK = 101
"""The turns of the feedback are numbered from here, apart from those that are played."""
_NOBODY = Person(0, "", "")


def visit_settings(server: Settings) -> Settings:
    """A visit has the server's cards, noise and language."""
    return replace(
        server, mode=GameMode.VISIT, pace=Pace.NORMAL, counting=False, minutes=None, cards_to_win=1
    )


def open_visit(
    daily: Daily,
    member: Member,
    news: Sequence[PoolTurn],
    *,
    id: str,
    seed: int,
    first: bool,
    reported: Collection[str] = (),
    settings: Settings,
    messages: Sequence[Message],
    drawable: Sequence[Message],
    packs: Iterable[Iterable[Message]] = (),
    noise: Iterable[Noise],
    canvas: bool,
    now: float,
) -> Game:
    """`messages` is the shuffled deck, and `drawable` the shuffled cards that have a doodle."""
    who, chance = member.who, random.Random(seed)
    cards = tuple(card for card in noise if settings.deals(card) and card.kind is not NoiseKind.CLOCK)
    on_line: list[Noise | None] = [card for card in cards if card.kind is NoiseKind.LINE]
    chance.shuffle(on_line)
    # A newcomer's first doodle comes without noise, so that they learn one thing at a time.
    on_line = [None, *on_line] if first or not on_line else on_line
    doodles = (
        Doodle(chance.choice(COMPUTERS), card, on_line[index % len(on_line)])
        for index, card in enumerate(drawable[:SPARE_DOODLES])
    )

    def told(turn: PoolTurn, sketch: PoolSketch, number: int) -> Reckoning:
        each = telling.reckoning(turn, sketch, number, now)
        hidden = sketch.id in reported or turn.id in reported
        return replace(each, round=replace(each.round, reporters=(who.id,))) if hidden else each

    feedback = (
        tuple(told(turn, sketch, number) for sketch in telling.for_artist(turn, who.id))
        for number, turn in enumerate(news, FIRST_FEEDBACK)
    )
    state = Visit(
        daily.day,
        daily.season,
        daily.ends,
        member.streak,
        tuple(feedback),
        tuple(doodles),
        first=first,
        guessed=telling.cards_guessed(news, packs),
    )
    game = Game(
        id=id,
        guild=daily.guild,
        channel=daily.channel,
        seed=seed,
        settings=settings,
        canvas=canvas,
        dealer=who,
        opener=who.id,
        players=(Player(who, sheets=1),),
        messages=tuple(messages),
        noise=cards,
        phase=Phase.BETWEEN_TURNS,
        visit=state,
        guests=telling.people_in(news, (who,))[1:],
    )
    move = Move(game, visit, now)
    visit.deal(move)
    return move.game


def edition(
    daily: Daily, turns: Sequence[PoolTurn], *, id: str, settings: Settings, unfit: UnfitWords
) -> Game:
    """A game that is over from the start. Like one with an album, it is kept until its post is out."""
    return Game(
        id=id,
        guild=daily.guild,
        channel=daily.channel,
        seed=0,
        settings=visit_settings(settings),
        canvas=False,
        dealer=_NOBODY,
        opener=_NOBODY.id,
        players=(),
        messages=(),
        noise=(),
        phase=Phase.OVER,
        unfit=unfit,
        guests=telling.people_in(turns),
    )
