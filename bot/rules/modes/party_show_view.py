"""What may be seen of a party's show at one moment. The viewer `CHANNEL` is the room, as on a big screen."""

from msgspec import Struct

from bot.rules.model.mode_state import Beat
from bot.rules.model.round_state import Round
from bot.rules.model.show_views import Applause, BeatKind, Quip
from bot.rules.model.state import Game
from bot.rules.model.views import Person, Phase, RoundStory, RoundView, turn_and_number
from bot.rules.play import applause, deadlines, visibility, withholding


class ToldRound(Struct, frozen=True):
    """A round as far as the show has told it."""

    round: RoundView
    words: tuple[int, ...]
    sketch: bool
    withheld: bool
    applause: Applause
    guesses: tuple[Quip, ...]
    story: RoundStory | None
    """None until its message is due."""
    also_found: tuple[Person, ...]


class ToldTurn(Struct, frozen=True):
    number: int
    rounds: tuple[ToldRound, ...]
    staged: bool


class Moment(Struct, frozen=True):
    at: int
    beats: tuple[Beat, ...]
    """Those of the turn that is on."""
    beat: int
    held: bool
    turn: ToldTurn | None
    place: int
    staged: int
    next_round: int
    passed_to: Person | None
    """Who missed the viewer's round 1, and draws on it next."""
    draws_second: bool


def moment(game: Game, viewer: int) -> Moment:
    party, staged = game.party, staged_turns(game)
    turn = turn_and_number(party.beat.round)[0]
    own = [at for at, beat in enumerate(party.beats) if turn and turn_and_number(beat.round)[0] == turn]
    ahead = next(iter(party.beats[party.at + 1 :]), party.beat)
    missed = [r for r in game.rounds if r.turn in party.waiting and game.here(r.receivers)]
    return Moment(
        at=party.at,
        beats=tuple(party.beats[at] for at in own) or (party.beat,),
        beat=own.index(party.at) if own else 0,
        held=party.held,
        turn=_so_far(game, turn, viewer) if turn else None,
        place=staged.index(turn) + 1 if turn else 0,
        staged=len(staged),
        next_round=ahead.round if ahead.kind is BeatKind.RECEIVED else 0,
        passed_to=next((game.person(r.receivers[0]) for r in missed if viewer in r.senders), None),
        draws_second=any(viewer in round_.receivers for round_ in missed),
    )


def elapsed(game: Game, now: float) -> float:
    """The seconds of the current beat that have passed."""
    assert game.timer is not None
    return max(0, game.timer.length - deadlines.seconds_left(game.timer, now))


def shown_turns(game: Game) -> list[int]:
    """The turns that are fully told. The album tells those that no show has."""
    secret = () if game.phase is Phase.OVER else secret_turns(game)
    return [turn for turn in game.turns if turn not in secret]


def withdrawn(game: Game, viewer: int) -> tuple[int, ...]:
    """The rounds of told turns that are void, taken down, held by a report or reported by the viewer."""
    marked = [r for r in game.rounds if r.void or r.taken_down or r.holders or viewer in r.reporters]
    shown = shown_turns(game) if marked else ()
    return tuple(round_.key for round_ in marked if round_.turn in shown)


def secret_turns(game: Game) -> set[int]:
    party = game.party
    return {*(round_.turn for round_ in game.live), *party.waiting, *party.unshown, *party.untold}


def browse(game: Game, viewer: int, *, latest: bool) -> list[ToldTurn]:
    wanted = {turn for slide in game.party.slides for turn in slide} if latest else game.turns
    staged = staged_turns(game)
    return [
        ToldTurn(turn, in_full(game, turn, viewer), turn in staged)
        for turn in shown_turns(game)
        if turn in wanted
    ]


def may_see(game: Game, viewer: int, key: int, *, noisy: bool) -> bool:
    """Whether the show has come to a round's sketch, as received or as drawn, or will with its next beat."""
    if not withholding.may_show(game, key, viewer):
        return False
    kind, near = BeatKind.RECEIVED if noisy else BeatKind.DRAWING, game.party.beats[: game.party.at + 2]
    return game.round(key).turn in shown_turns(game) or any(
        (beat.round, beat.kind) == (key, kind) for beat in near
    )


def staged_turns(game: Game) -> list[int]:
    return list(dict.fromkeys(turn_and_number(beat.round)[0] for beat in game.party.beats if beat.round))


def staged_guesses(game: Game, round_: Round, viewer: int) -> tuple[Quip, ...]:
    """Those of a round's GUESSES beat that may still be repeated."""
    wrong = {guess.id: guess for guess in applause.wrong_guesses(game, round_)}
    planned = (guess for beat in game.party.beats if beat.round == round_.key for guess in beat.guesses)
    return tuple(applause.quip(game, round_, wrong[guess], viewer) for guess in planned if guess in wrong)


def _so_far(game: Game, turn: int, viewer: int) -> ToldTurn:
    past, rounds = game.party.beats[: game.party.at + 1], []
    for round_, told in zip(
        game.rounds_of(turn), visibility.story(game, turn, viewer=viewer).rounds, strict=True
    ):
        if kinds := {beat.kind for beat in past if beat.round == round_.key}:
            guesses = staged_guesses(game, round_, viewer) if BeatKind.GUESSES in kinds else ()
            rounds.append(_told(game, round_, viewer, guesses, told if BeatKind.MESSAGE in kinds else None))
    return ToldTurn(turn, tuple(rounds), staged=True)


def in_full(game: Game, turn: int, viewer: int) -> tuple[ToldRound, ...]:
    rounds = []
    for round_, told in zip(
        game.rounds_of(turn), visibility.story(game, turn, viewer=viewer).rounds, strict=True
    ):
        best = applause.wrong_guesses(game, round_)[: visibility.BEST_WRONG]
        guesses = tuple(applause.quip(game, round_, guess, viewer) for guess in reversed(best))
        rounds.append(_told(game, round_, viewer, guesses, told))
    return tuple(rounds)


def _told(
    game: Game, round_: Round, viewer: int, guesses: tuple[Quip, ...], story: RoundStory | None
) -> ToldRound:
    sketch = withholding.may_show(game, round_.key, viewer)
    return ToldRound(
        round=visibility.round_view(game, round_),
        words=visibility.word_counts(round_),
        sketch=sketch,
        withheld=not sketch and (round_.sent or round_.taken_down),
        applause=applause.applause(game, round_, viewer),
        guesses=guesses,
        story=story,
        also_found=_also_found(game, round_, story) if story else (),
    )


def _also_found(game: Game, round_: Round, story: RoundStory) -> tuple[Person, ...]:
    onlookers = (sealed.by for sealed in story.sealed if sealed.right)
    return (*visibility.people(game, applause.side_finders(round_)), *onlookers)


def shows_the_rest(game: Game) -> bool:
    """Whether a party's show has come to the turns that were not staged."""
    return game.traits.in_waves and game.phase is Phase.SHOW and game.party.beat.kind is BeatKind.REST
