"""Plans the scripted players' next moves.

They cannot see a drawing, so they read the cards and use chance.
"""

from collections.abc import Iterator
from functools import partial
from random import Random

from simcord import MemberActor

from bot.demo import sketching
from bot.demo.party_script import PartyStage
from bot.demo.players import Players, Saying, Step
from bot.language import _
from bot.rules.model.settings import GameMode
from bot.rules.model.state import Game
from bot.rules.model.views import Outcome, Phase
from bot.rules.play.scoring import barren_turns, seat_of

USUAL_SIZE, USUAL_SEED = 5, 1
MOST_TURNS_WITHOUT_A_CARD = 6
"""After this many turns in which nobody wins a card, the players stop missing on purpose."""
FEW = 3
"""With more receivers than this, they let the timer run out, so that give-ups do not fill the channel."""
REMATCH_PAUSE = 20
"""A rematch seats everyone without asking, so the visitor gets this many seconds to leave the lobby."""


class Script:
    def __init__(self, players: Players, seed: int, visitor: int | None = None) -> None:
        self.visitor = visitor
        """The seat that a person plays. The script never moves for it, and leaves the right guesses to it."""
        self._players = players
        self._seed = seed

    def moment(self) -> object:
        """A summary of the game's state. When it changes, the steps must be planned again."""
        game = self._players.game
        if game is None:
            return None
        here = game.here(tuple(self._players.members))
        round_ = (game.rounds[-1].key, game.rounds[-1].illustrator) if game.rounds else None
        awaited = game.settings.mode is GameMode.PARTY and self.visitor in game.must_act
        return game.id, game.phase, round_, game.halt, here, self.visitor, awaited, game.settings.mode

    def steps(self) -> list[Step]:
        game = self._players.game
        if game is None:
            return []
        if game.phase is Phase.LOBBY:
            return list(self._gather(game))
        if absent := [p for p in self._absent(game) if game.player(p.id)]:
            return [Step(1, partial(self._players.command, absent[0], "game join"))]
        if game.halt or not game.live:
            return []
        if game.settings.mode is GameMode.PARTY:
            return PartyStage(self._players, game, self._seed, self.visitor).steps()
        dice = Random(f"{self._seed} {game.id} {game.rounds[-1].key} {game.phase}")
        play = {Phase.HUDDLE: self._huddle, Phase.DRAWING: self._draw, Phase.GUESSING: self._guess}
        return list(play[game.phase](game, dice))

    def _scripted(self, users: tuple[int, ...]) -> list[MemberActor]:
        members = self._players.members
        return [members[user] for user in users if user in members and user != self.visitor]

    def _absent(self, game: Game) -> list[MemberActor]:
        everyone = self._scripted(tuple(self._players.members))
        return [
            p for p in everyone if not (game.is_here(p.id) or game.only_deals(p.id) or p.id in game.kicked)
        ]

    def _gather(self, game: Game) -> Iterator[Step]:
        if self.visitor and not (game.is_here(self.visitor) or game.only_deals(self.visitor)):
            return
        # A tabletop game has too few seats for all of a large party.
        if (absent := self._absent(game)) and len(game.players) < game.traits.seats:
            yield Step(0, partial(self._players.press, absent[0], "join"))
        else:
            for dealer in self._scripted((game.dealer.id,)):
                pause = REMATCH_PAUSE if is_rematch(game) else 2
                yield Step(pause, partial(self._players.press, dealer, "start"))

    def _huddle(self, game: Game, dice: Random) -> Iterator[Step]:
        players, round_ = self._players, game.rounds[-1]
        group = self._scripted(game.here(round_.senders))
        if not group:
            return
        idea = dice.choice(_ideas(*(message.text for message in round_.messages)))
        yield Step(3, partial(players.say_by_dm, group[0], idea))
        if self.visitor in round_.senders:
            yield Step(2, partial(players.talk_by_button, group[-1], _("you take the pencil!")))
        else:
            answer = dice.choice((_("good plan"), _("yes! I'll draw"), _("on it")))
            yield Step(2, partial(players.talk_by_button, group[-1], answer))
            yield Step(1, partial(players.press, group[-1], "pencil"))

    def _draw(self, game: Game, dice: Random) -> Iterator[Step]:
        players, round_ = self._players, game.rounds[-1]
        assert round_.illustrator is not None
        for artist in self._scripted((round_.illustrator,)):
            if excuse := sketching.excuse(round_):
                yield Step(2, partial(players.say, artist, excuse))
            if not sketching.can_draw(round_):
                return
            routes = (players.send_by_dm, players.send_by_button, players.send_by_command)
            route = routes[(len(game.rounds) - 1) % len(routes)]
            yield Step(dice.randint(4, 6), partial(route, artist, sketching.sketch(round_, self._seed)))

    def _guess(self, game: Game, dice: Random) -> Iterator[Step]:
        players, round_ = self._players, game.rounds[-1]
        guessers = self._scripted(game.must_act)
        right, wrong = sketching.unfound(round_), sketching.mistakes(round_)
        dice.shuffle(wrong)

        informed = {user for r in game.rounds_of(game.turn) for user in r.senders + r.receivers}
        onlookers = self._scripted(game.here(tuple(user for user in players.members if user not in informed)))
        if onlookers and not round_.sealed and (game.turn == 1 or dice.random() < 0.3):
            sealed = dice.choice([*right, *wrong[-1:]])
            yield Step(2, partial(players.guess_by_button, dice.choice(onlookers), sealed))
        if not guessers:
            return

        rationed = round_.guesses_left is not None
        if self.visitor in round_.receivers:
            tries = [] if rationed else wrong[:1]
        elif _gets_through(game, dice):
            tries = [*wrong[: dice.randint(1, 2)], *right]
        else:
            tries = [*wrong[:1], *right[1:], *wrong[1:2]]
        routes: list[Saying] = [players.guess_by_button, players.guess_by_command]
        if not rationed:
            routes += [players.say] * 3
        for text in tries:
            yield Step(dice.randint(2, 4), partial(dice.choice(routes), dice.choice(guessers), text))
        if self.visitor or (round_.number == 1 and len(guessers) <= FEW):
            for index, guesser in enumerate(guessers):
                yield Step(0 if index else 4, partial(players.press, guesser, "give-up"))


def _ideas(first: str, new: str) -> tuple[str, ...]:
    # Translators: chat of the demo's players in a huddle, as are the next ones. The values are cards.
    return (
        _("keep the {first} as it is and squeeze the {new} in next to it?", first=first, new=new),
        _("the {first} is nearly there. It only needs the {new}", first=first, new=new),
        _("draw the {new} big, or the noise will eat it", new=new),
    )


def is_rematch(game: Game) -> bool:
    return game.first_sender is not None


def _gets_through(game: Game, dice: Random) -> bool:
    """Decides if this sketch is guessed. Nobody wins until the game has shown every kind of turn."""
    round_ = game.rounds[-1]
    seconds = [r for r in game.rounds if r.number == 2 and r.outcome]
    ends = {r.outcome for r in seconds}
    if game.turn == 1 or barren_turns(game) > MOST_TURNS_WITHOUT_A_CARD:
        return True
    # With three players, one must receive round 2, which leaves no group to send it.
    huddle_due = len(game.players) > 3 and not any(len(r.senders) > 1 for r in seconds)
    dead_due = Outcome.MISSED not in ends
    most = max(seat_of(game, user).cards for user in round_.receivers) + len(round_.messages)
    if most >= game.settings.cards_to_win and (huddle_due or dead_due):
        return False
    if round_.number == 2:
        return not (dead_due and Outcome.RECEIVED in ends)
    if len(round_.receivers) > 1:  # When a group wins, the game ends sooner, which a large table needs.
        return not huddle_due
    return dice.random() < (0.5 if len(ends) < 2 else 0.8)
