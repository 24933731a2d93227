"""Discord does not resend the messages that the bot missed. This says which to read from history."""

from bot.engine.table import Table
from bot.rules.model.events import CHANNEL
from bot.rules.model.round_state import only_people
from bot.rules.model.state import Game
from bot.rules.model.views import Phase
from bot.store.games import Posted


class MissedMessages:
    """What may have been missed in one channel or DM, judged by the game as it was on the bot's return."""

    def __init__(self, table: Table, lane: int) -> None:
        self.game = table.game.id
        self.direct = lane != CHANNEL
        self._table = table
        self._lane = lane
        self._moment = _moment(table.game)
        self._last_post = None if self.direct else table.outbox.live_post(lane)
        self._guessers = table.game.must_act if table.game.phase is Phase.GUESSING else ()
        self._judged = {guess.id for round_ in table.game.live for guess in round_.guesses}

    @property
    def matters(self) -> bool:
        """Whether history is worth reading. A sketch in the channel must be removed even if it is late."""
        return self._open or self._last_post is not None

    @property
    def _open(self) -> bool:
        """False in a pause, and once the game has moved on."""
        return not self._table.game.halt and _moment(self._table.game) == self._moment

    @property
    def known(self) -> bool:
        """Whether it is known where to start reading. It is not until the waiting posts are sent."""
        return not self._table.outbox.has_news_for(self._lane)

    @property
    def since(self) -> Posted | None:
        return self._last_post or self._table.outbox.live_post(self._lane)

    def in_time(self, message: int) -> bool:
        """Whether a message can still count as a move."""
        post = self._table.outbox.live_post(self._lane)
        return self._open and (post is None or message > post.message)

    def wants_guess(self, message: int, author: int) -> bool:
        return message not in self._judged and author in self._guessers


def missed_messages(table: Table, *, typing: bool) -> list[MissedMessages]:
    """`typing` is whether the bot can read the channel."""
    game = table.game
    if game.traits.alone:
        return []
    by_dm = game.phase is Phase.DRAWING or game.traits.private_sketches
    lanes = list(only_people(game.must_act)) if by_dm else []
    if game.phase in (Phase.DRAWING, Phase.GUESSING) and typing:
        lanes.append(CHANNEL)
    return [MissedMessages(table, lane) for lane in lanes]


def awaits_dm(game: Game) -> bool:
    """Whether a move that the game waits for may come by DM."""
    guessed_by_dm = game.phase is Phase.GUESSING and game.traits.private_sketches
    return (game.phase in (Phase.HUDDLE, Phase.DRAWING) or guessed_by_dm) and bool(only_people(game.must_act))


def _moment(game: Game) -> tuple[Phase, int]:
    return game.phase, len(game.rounds)
