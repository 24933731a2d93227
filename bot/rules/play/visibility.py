"""Builds the views that players are shown. Secrets leave the game's state only through here."""

from collections.abc import Iterable, Sequence

from bot.rules.judge import word_count
from bot.rules.model.cards import Message
from bot.rules.model.events import CHANNEL, HandDealt, SketchShown
from bot.rules.model.refusals import Reason, require
from bot.rules.model.round_state import Guessed, Round, only_people
from bot.rules.model.settings import MIN_PLAYERS, Pace
from bot.rules.model.state import Game
from bot.rules.model.views import (
    Attempt,
    Board,
    Hand,
    Person,
    Phase,
    PlayerView,
    RoundStory,
    RoundView,
    Said,
    Sealed,
    Spelling,
    Story,
    Tried,
    Watch,
    Withheld,
)
from bot.rules.play.scoring import score_card
from bot.rules.play.withholding import withheld
from bot.rules.play.word_gate import WordGate

BEST_WRONG = 6
_CHATTER_WORDS = 5
_UNSPACED = ("ja", "zh", "th", "lo", "km", "my")


# For anyone


def people(game: Game, users: tuple[int, ...]) -> tuple[Person, ...]:
    return tuple(game.person(user) for user in users)


def round_view(game: Game, round_: Round) -> RoundView:
    return RoundView(
        turn=round_.turn,
        number=round_.number,
        senders=people(game, round_.senders),
        illustrator=None if round_.illustrator is None else game.person(round_.illustrator),
        noise=round_.noise,
        receiver_card=round_.card,
        receivers=people(game, round_.receivers),
        wave=round_.wave,
    )


def board(game: Game, round_: Round) -> Board:
    return Board(round_view(game, round_), score_card(game), game.dealer)


def spelling(cards: Sequence[Message]) -> Spelling:
    languages = {card.language for card in cards if card.language}
    return Spelling(tuple(sorted(languages)), any(card.exact for card in cards))


def words_in(text: str, language: str | None) -> int:
    """The number of words, or 0 for no hint in a language that is written without spaces."""
    return 0 if language in _UNSPACED else word_count(text, language)


def word_counts(round_: Round) -> tuple[int, ...]:
    return tuple(words_in(message.text, message.language) for message in round_.messages)


def player_view(game: Game, user: int) -> PlayerView:
    player, seated = game.player(user), game.seated
    return PlayerView(
        phase=game.phase,
        settings=game.settings,
        dealer=game.dealer,
        latest_round=game.rounds[-1].key if game.rounds else 0,
        presence=player.presence if player else None,
        at_table=game.at_table(user),
        kicked=user in game.kicked,
        needed=game.is_here(user) and any(user in r.senders + r.receivers for r in game.live),
        holds_cards=user in game.must_act
        if game.traits.private_sketches and game.phase is Phase.GUESSING
        else any(game.sees_hand(user, round_) for round_ in game.live),
        hindrance=game.hindrance,
        has_company=any(game.at_table(other) for other in only_people(seated) if other != user),
        short_of_players=not game.live and len(game.here(seated)) < MIN_PLAYERS,
    )


# For those who hold a round's cards. Each refuses anyone else.


def hand(game: Game, round_: Round, viewer: int) -> Hand:
    require(viewer not in game.kicked, Reason.KICKED)
    require(game.sees_hand(viewer, round_), Reason.NO_HAND)
    return Hand(round_view(game, round_), tuple(message.text for message in round_.messages))


def hand_dealt(game: Game, round_: Round, viewer: int) -> HandDealt:
    cards, player = hand(game, round_, viewer), game.player(viewer)
    assert game.timer is not None
    return HandDealt(
        to=viewer,
        post=game.timer.serial,
        deadline=game.timer.deadline,
        timer=game.timer.serial,
        seconds=game.timer.left,
        hand=cards,
        sheets=player.sheets if player else 0,
        counting=game.settings.counting and game.settings.pace is Pace.BY_POST,
        canvas=game.canvas,
        can_swap=can_swap(game, round_, viewer),
        sent=round_.sent,
        can_be_cut=game.traits.last_call and game.settings.pace is not Pace.BY_POST,
        first_withheld=withheld(game, game.rounds_of(round_.turn)[0], viewer) if round_.number == 2 else None,
    )


def can_swap(game: Game, round_: Round, user: int) -> bool:
    player, open_ = game.player(user), game.phase is Phase.DRAWING and not (round_.sent or round_.pending)
    return bool(game.traits.swaps and open_ and user == round_.illustrator and player and not player.swapped)


def sketch_dealt(game: Game, round_: Round, viewer: int) -> SketchShown:
    """A private sketch, for its receiver."""
    require(game.phase is Phase.GUESSING and viewer in game.here(round_.receivers), Reason.NOT_RECEIVER)
    assert game.timer is not None
    return SketchShown(
        to=viewer,
        post=game.timer.serial,
        deadline=game.timer.deadline,
        timer=game.timer.serial,
        seconds=game.timer.left,
        round=round_view(game, round_),
        words=word_counts(round_),
        guesses_left=round_.guesses_left,
        counting=game.settings.counting,
        hidden=False,
        spelling=spelling(round_.messages),
        withheld=withheld(game, round_, viewer),
    )


def watch(game: Game, round_: Round, viewer: int) -> Watch:
    if game.traits.senders_also_guess and game.phase is Phase.GUESSING:
        require(viewer not in game.must_act, Reason.GUESS_FIRST)
    return Watch(
        hand=hand(game, round_, viewer),
        guesses=attempts(game, round_.guesses),
        found=round_.named,
        counting=game.settings.counting,
        over=not round_.guessers,
        nothing_to_guess=game.traits.senders_also_guess
        and viewer in round_.senders
        and not any(viewer in each.receivers for each in game.live),
    )


def attempts(game: Game, guesses: Iterable[Guessed]) -> tuple[Attempt, ...]:
    gate = WordGate(game)
    return tuple(
        Attempt(guess.id, game.person(guess.by), gate.masked(guess.text), guess.right)
        for guess in guesses
        if guess.right or gate.passed(guess.text)
    )


def tried(guesses: Iterable[Guessed]) -> tuple[Tried, ...]:
    """A player's own guesses, for them alone."""
    return tuple(Tried(guess.id, guess.text, guess.verdict) for guess in guesses)


def talk(game: Game, round_: Round) -> tuple[Said, ...]:
    """A huddle's talk so far, for a member of its group."""
    gate = WordGate(game)
    return tuple(Said(line.by, text) for line in round_.talk if (text := gate.passed(line.text)))


def cards_in(game: Game, round_: Round, viewer: int) -> HandDealt | Watch:
    """The hand of a live round, with the guesses so far once its sketch is being guessed."""
    return watch(game, round_, viewer) if game.phase is Phase.GUESSING else hand_dealt(game, round_, viewer)


# For a turn that is over


def all_wrong(game: Game, round_: Round, guesses: Iterable[Guessed]) -> list[Guessed]:
    """The distinct wrong ones that may be repeated, close ones first. Of two alike, the later one stays."""
    applauded, gate = {clap.guess for clap in round_.applause}, WordGate(game)

    def is_chatter(guess: Guessed) -> bool:
        return len(guess.text.split()) >= _CHATTER_WORDS and not (guess.close or guess.id in applauded)

    distinct = {guess.text.casefold(): guess for guess in guesses if not is_chatter(guess)}
    fit = (guess for guess in distinct.values() if not guess.right and gate.passed(guess.text))
    return sorted(fit, key=lambda guess: not guess.close)


def story(game: Game, turn: int, *, with_guesses: bool = False, viewer: int = CHANNEL) -> Story:
    rounds = game.rounds_of(turn)
    return Story(turn, tuple(round_story(game, round_, with_guesses, viewer) for round_ in rounds))


def round_story(game: Game, round_: Round, with_guesses: bool = False, viewer: int = CHANNEL) -> RoundStory:
    def said(guesses: Iterable[Guessed]) -> tuple[Said, ...]:
        return tuple(Said(attempt.by, attempt.text) for attempt in attempts(game, guesses))

    gate = WordGate(game)
    why = withheld(game, round_, viewer)
    assert round_.outcome is not None
    return RoundStory(
        round=round_view(game, round_),
        messages=tuple(message.text for message in round_.messages),
        outcome=round_.outcome,
        finders=tuple(None if finder is None else game.person(finder) for finder in round_.finders),
        wrong=said(all_wrong(game, round_, round_.guesses)[:BEST_WRONG]),
        sealed=tuple(
            Sealed(g.by, gate.masked(g.text), g.right)
            for g in round_.sealed
            if g.right or gate.passed(g.text)
        ),
        taken_down=why is not None,
        held=why not in (None, Withheld.DOWN),
        void=round_.void,
        cut_short=round_.cut_short,
        counted=tuple(Said(each.by, gate.masked(each.text)) for each in round_.counted),
        guesses=said(round_.guesses) if with_guesses else (),
        more_wrong=round_.more_wrong,
    )
