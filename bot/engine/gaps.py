"""Discord replays nothing to a new session. This says what is worth reading from history instead."""

from bot.engine.table import Table
from bot.rules.model.events import CHANNEL
from bot.rules.model.state import Game, only_people
from bot.rules.model.views import Phase
from bot.store.games import Posted


class Gap:
    """What may have been missed in one channel or DM, by the game as it was when the bot came back."""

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
        """A sketch in the channel has to be removed, even if it cannot count."""
        return self._open or self._last_post is not None

    @property
    def _open(self) -> bool:
        """False in a pause, and once the game has moved on."""
        return not self._table.game.halt and _moment(self._table.game) == self._moment

    @property
    def known(self) -> bool:
        """Until the lane's posts are out, the one from which to read is not."""
        return not self._table.outbox.has_news_for(self._lane)

    @property
    def since(self) -> Posted | None:
        return self._last_post or self._table.outbox.live_post(self._lane)

    def in_time(self, message: int) -> bool:
        """Whether it can still be the move that it was meant as."""
        post = self._table.outbox.live_post(self._lane)
        return self._open and (post is None or message > post.message)

    def wants_guess(self, message: int, author: int) -> bool:
        return message not in self._judged and author in self._guessers


def gaps(table: Table, *, typing: bool) -> list[Gap]:
    """`typing` is whether the bot can read the channel."""
    game = table.game
    lanes = list(only_people(game.must_act)) if game.phase is Phase.DRAWING or game.settings.party else []
    if game.phase in (Phase.DRAWING, Phase.GUESSING) and typing:
        lanes.append(CHANNEL)
    return [Gap(table, lane) for lane in lanes]


def _moment(game: Game) -> tuple[Phase, int]:
    return game.phase, len(game.rounds)
