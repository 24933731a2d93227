"""Plans the moves of all the scripted players for one stage of a party."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

from bot.demo import sketching
from bot.demo.players import Players, Step
from bot.rules.model.round_state import Round
from bot.rules.model.state import Game
from bot.rules.model.views import Outcome, Phase
from bot.rules.play.deadlines import seconds_left

CHANCE = {1: 0.7, 2: 0.6}
"""The chance that a sketch is guessed, in round 1 and in round 2."""
LAST_MOMENT = 14
"""Players who are waiting for the visitor make their move this many seconds before the timer ends."""
WATCHING = 7
"""After guessing, the visitor gets this many seconds to watch the guesses at their own sketch."""


class _Move(NamedTuple):
    at: int
    """Seconds from now."""
    by: int
    do: Callable[[], Awaitable[None]]


class PartyStage:
    def __init__(self, players: Players, game: Game, seed: int, visitor: int | None) -> None:
        self._players, self._game, self._seed, self._visitor = players, game, seed, visitor
        self._dice = Random(f"{seed} {game.id} {game.party.wave} {game.phase}")

    def steps(self) -> list[Step]:
        moves = sorted(self._draw() if self._game.phase is Phase.DRAWING else self._guess(), key=_when)
        pauses = (later - earlier for earlier, later in pairwise([0, *map(_when, moves)]))
        return [
            Step(pause, partial(self._if_awaited, move)) for pause, move in zip(pauses, moves, strict=True)
        ]

    async def _if_awaited(self, move: _Move) -> None:
        """Skips a move that has become needless because the visitor counted a guess or took a sketch down."""
        if (game := self._players.game) and move.by in game.must_act:
            await move.do()

    def _awaited(self) -> list[tuple[int, Round]]:
        """Lists the scripted players who must act, with their rounds. The visitor's guesser comes first."""
        game, scripted = self._game, self._players.members.keys() - {self._visitor}
        pairs = [(user, r) for r in game.live for user in game.awaited(r) if user in scripted]
        return sorted(pairs, key=lambda pair: self._visitor not in pair[1].senders)

    def _seconds_to_finish(self, place: int, usual: int) -> int:
        """Returns the seconds until a player finishes.

        The timer is cut short once three quarters of the players are done, so a quarter of them wait for the
        visitor.
        """
        game = self._game
        if self._visitor not in game.must_act or place >= len(game.players) // 4:
            return usual
        assert game.timer is not None
        return max(usual, int(seconds_left(game.timer, self._players.discord.clock.now())) - LAST_MOMENT)

    def _route(self, user: int) -> int:
        """Picks how a player sends or guesses. It differs between neighbours, and changes with each wave."""
        return self._game.seat(user) + self._game.party.wave

    def _draw(self) -> Iterator[_Move]:
        players = self._players
        routes = (players.send_by_button, players.send_by_command, players.send_by_dm)
        for place, (user, round_) in enumerate(self._awaited()):
            artist = players.members[user]
            excuse = sketching.excuse(round_) if self._visitor in round_.receivers else None
            if excuse and players.last_said(artist) != excuse:
                yield _Move(1, user, partial(players.say, artist, excuse))
            if sketching.can_draw(round_):
                route = players.send_by_hand if user in players.closed_dms else routes[self._route(user) % 3]
                at = self._seconds_to_finish(place, self._dice.randint(2, 5))
                yield _Move(at, user, partial(self._send, partial(route, artist), round_))

    async def _send(self, route: Callable[[tuple[str, bytes]], Awaitable[None]], round_: Round) -> None:
        """Draws the doodle just before sending it, because drawing forty at once would freeze the demo."""
        await route(sketching.sketch(round_, self._seed))

    def _guess(self) -> Iterator[_Move]:
        players, dice = self._players, self._dice
        through = _getting_through(self._game, dice)
        for place, (user, round_) in enumerate(self._awaited()):
            guesser, closed = players.members[user], user in players.closed_dms
            right, wrong = sketching.unfound(round_), sketching.mistakes(round_)
            dice.shuffle(wrong)
            watched = self._visitor in round_.senders
            if round_.key in through or (watched and self._game.party.wave == 1):
                early, last = wrong[: dice.randint(1, 2)], right
            else:
                early, last = wrong[:2], right[1:]
            # The steps are planned again when the visitor finishes, so skip the guesses already made.
            early = early[len(round_.guesses) :]

            routes = [players.guess_by_hand] if closed else [players.say_by_dm, players.guess_by_dm_button]
            routes += [players.guess_by_button, players.guess_by_command]
            if round_.guesses_left is None:
                routes.append(players.say)
            route = partial(routes[self._route(user) % len(routes)], guesser)
            for number, text in enumerate(early):
                yield _Move(3 * number + dice.randint(2, 4), user, partial(route, text))
            end = self._seconds_to_finish(place, WATCHING if watched else 3 * len(early) + dice.randint(2, 4))
            end = max(end, 3 * len(early) + 2)
            for text in last:
                yield _Move(end, user, partial(route, text))
            if last != right and not closed:  # A player with closed DMs waits for the timer instead.
                yield _Move(end, user, partial(players.give_up, guesser))


def _when(move: _Move) -> int:
    return move.at


def _getting_through(game: Game, dice: Random) -> set[int]:
    """Returns the keys of the rounds in this wave that will be guessed.

    At least one round in each wave is guessed. The first waves are arranged so that one round 2 is won and
    another is lost.
    """
    wave = [round_ for round_ in game.rounds if round_.wave == game.party.wave and round_.sent]
    wave.sort(key=lambda round_: (-round_.number, game.seat(round_.receivers[0])))
    ends = {r.outcome for r in game.rounds if r.number == 2 and r.wave < game.party.wave}
    if game.party.wave == 1:
        fixed = [True, False, False]
    else:
        fixed = [True] if Outcome.MISSED in ends else [True, False]
    found = [*fixed, *(dice.random() < CHANCE[round_.number] for round_ in wave[len(fixed) :])]
    return {round_.key for round_, wins in zip(wave, found, strict=False) if wins}
