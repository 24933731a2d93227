"""Clubs that play with computers, and an audit of the computers' own sketches and guesses."""

from collections import Counter, defaultdict

from bot.computer import readiness
from bot.config import load_config
from bot.rules.model.settings import GameMode
from bot.rules.model.views import is_computer
from tests.wire.audience import PartyWithPages
from tests.wire.players import Club
from tests.wire.reading import computers_guess_in, record_in
from tests.wire.stored import stored_games

GUESSES_A_MESSAGE = 2
HURRIED = {
    f"bot.rules.play.computer_moves:{name}": value
    for name, value in {
        "PACE": 0.05,
        "READING_THE_BOARD": 0.05,
        "AFTER_AN_UPLOAD": 0.05,
        "FIRST_RETRY": 0.05,
        "GUESSES_A_MESSAGE": GUESSES_A_MESSAGE,
    }.items()
}


def built_model():
    """The model's folder, or None."""
    folder = load_config().model_dir
    return folder if readiness.installed() and readiness.is_built(folder) else None


def process_options(**hurried):
    """For a `BotProcess` whose computers see with the real model if it is built, or else with a stand-in."""
    if folder := built_model():
        return {"hurried": HURRIED | hurried, "env": {"MODEL_DIR": str(folder)}}
    return {"hurried": HURRIED | hurried, "env": {}, "module": "tests.wire.stand_in_eyes_bot"}


def moves_in(game):
    """The computers' sketches and guesses that a game holds, each as its kind, round and id."""
    for round_ in game.rounds:
        if round_.sent and is_computer(round_.illustrator):
            yield "sketch", round_.key, round_.sketch
        yield from (("guess", round_.key, guess.id) for guess in round_.guesses if is_computer(guess.by))


class WithComputers:
    """A look into the database stands in for reading a computer's sketch."""

    def __init__(self, wire, channel, users, *, database, options, computers, **details):
        super().__init__(wire, channel, users, options={"computers": computers, **options}, **details)
        self.moves = Counter()
        """Those of the computers in finished games, by kind."""
        self.problems = []
        self._database = database
        self._stored = defaultdict(set)
        """By game, since one that is over can still be in the database when the next begins."""
        self._echoes = Counter()
        channel.subscribe(self._read)

    def note(self, game):
        """Whatever is stored once must be there at the game's end. Returns how many moves it has noted."""
        if game:
            self._stored[game.id].update(moves_in(game))
        return sum(map(len, self._stored.values()))

    async def secrets(self, step):
        if not self._secrets.get(step.round):
            messages = stored_games(self._database)[step.game].round(step.round).messages
            self._secrets[step.round] = [message.text for message in messages]
        return self._secrets[step.round]

    async def _draw(self, step):
        if self.called(step):
            await super()._draw(step)

    async def _receive(self, receivers, step, secrets):
        if receivers:
            await super()._receive(receivers, step, secrets)

    def _read(self, post):
        if echo := computers_guess_in(post):
            self._echoes[echo] += 1
        elif record_in(post):  # The game is stored until Discord has answered this.
            game = stored_games(self._database)[self.ledger.game]
            self.problems += [f"Game {game.id}: {problem}" for problem in self._audit(game)]
            self.moves.update(kind for kind, *_ in moves_in(game))
            self._echoes = Counter()

    def _audit(self, game):
        for kind, key, _ in self._stored[game.id] - set(moves_in(game)):
            yield f"a computer's {kind} of round {key} was stored, and then lost or made again"
        said = Counter()
        for round_ in game.rounds:
            if is_computer(round_.illustrator) and not round_.sent:
                yield f"a computer sent no sketch in round {round_.key}"
            own = [guess for guess in round_.guesses if is_computer(guess.by)]
            texts = [guess.text for guess in own]
            if len(set(texts)) < len(texts) or len(texts) > GUESSES_A_MESSAGE * len(round_.messages):
                yield f"computers guessed again in round {round_.key}: {texts}"
            said.update((game.person(guess.by).name, guess.text) for guess in own)
        due = Counter() if game.settings.mode is GameMode.PARTY else said  # a party's guesses are private
        if self._echoes != due:
            yield f"computers' guesses not posted: {due - self._echoes}. Doubled: {self._echoes - due}"


class ClubWithComputers(WithComputers, Club):
    pass


class PartyWithComputers(WithComputers, PartyWithPages):
    pass
