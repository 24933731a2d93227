"""What a club saw and was told, and whether the bot's own record of the game bears it out."""

import json
import time
from collections import Counter
from dataclasses import dataclass, field

from bot.rules.model.views import Phase, round_key
from tests.wire.reading import ALREADY_FOUND, ONE_OF_TWO, RIGHT, WRONG, Moment, record_in, words_of
from tests.wire.standin import Interaction, Message, User

ENDING = [(Moment.ALBUM, 0), (Moment.GAME_ENDED, 0)]


@dataclass(eq=False)
class Move:
    """A sketch or a guess. Its answer is looked up when asked for, so one that comes late counts too."""

    user: User
    round: int
    sent: Interaction | Message
    guess: str | None = None
    at: float = field(default_factory=time.monotonic)

    @property
    def answer(self):
        """The text or the reaction that came back, if any has."""
        if isinstance(self.sent, Interaction):
            return self.sent.replies[0].content if self.sent.replies else None
        if self.sent.reactions:
            return self.sent.reactions[0]
        later = self.sent.channel.since(self.sent.id)
        return next((message.content for message in later if message.reply_to == self.sent.id), None)

    @property
    def acknowledged(self):
        return (self.answer or "").startswith((RIGHT, ONE_OF_TWO, WRONG, ALREADY_FOUND))

    @property
    def right(self):
        return (self.answer or "").startswith((RIGHT, ONE_OF_TWO))


@dataclass
class Ledger:
    """Of one game."""

    steps: list = field(default_factory=list)
    sketches: list = field(default_factory=list)
    guesses: list = field(default_factory=list)
    sheets: list = field(default_factory=list)
    """What was drawn on the canvas. `sketches` are the uploads."""
    retries: int = 0
    problems: list = field(default_factory=list)
    """What a player noticed on the way, as sentences."""

    @property
    def game(self):
        return next((step.game for step in self.steps if step.game), None)

    @property
    def record(self):
        """The album's game.json. The stand-in must keep uploads."""
        (album,) = (step.post for step in self.steps if step.moment is Moment.ALBUM)
        return json.loads(record_in(album).data)

    def people(self, seats):
        """Those of the record's ids that are no computers."""
        computers = self.record["computers"]
        return [seat for seat in seats if seat not in computers]

    def discrepancies(self):
        """As sentences, for a finished game that was watched from its lobby, with no pause or repost."""
        rounds = {
            round_key(turn, number): round_
            for turn, played in enumerate(self.record["turns"], 1)
            for number, round_ in enumerate(played["rounds"], 1)
        }
        noticed = [*self.problems, *(problem for sheet in self.sheets for problem in sheet.problems)]
        return [*noticed, *self._wrong_posts(rounds), *self._lost_moves(rounds), *self._wrong_scores(rounds)]

    def missing_from(self, game):
        """As sentences, the moves that a stored game has lost or doubled, and that its record leaves out."""
        if game.phase is Phase.GUESSING:
            counted = Counter(guess.id for round_ in game.live for guess in round_.guesses)
            live = {round_.key for round_ in game.live}
            for move in self.guesses:
                times = counted[move.sent.id]
                if move.round in live and (times > 1 or (move.acknowledged and not times)):
                    yield f"The guess {move.guess!r} was counted {times} times among {counted.total()}"

    def _wrong_posts(self, rounds):
        due = [(Moment.LOBBY, 0)]
        for key, round_ in rounds.items():
            due += [(Moment.HUDDLE, key)] * (len(self.people(round_["senders"])) > 1)
            due += [(Moment.DRAWING, key if self.people([round_["illustrator"]]) else 0)]
            due += [(Moment.GUESSING, key)] * (round_["outcome"] != "unsent")
            due += [(Moment.ROUND_ENDED, 0)] * (key + 1 not in rounds)  # round 2's post tells of a miss
        yield from _compared([(step.moment, step.round) for step in self.steps], due + ENDING)
        for step in self.steps:
            if step.moment is Moment.GUESSING and not step.post.attachments:
                yield f"The post of round {step.round} has no sketch"

    def _lost_moves(self, rounds):
        sketches = [move for move in self.sketches if move.acknowledged]
        for move in sketches:
            round_ = rounds[move.round]
            if round_["outcome"] == "unsent" or round_["illustrator"] != str(move.user.id):
                yield f"The sketch of round {move.round} was acknowledged and lost"
        right = [move for move in self.guesses if move.right]
        for move in right:
            finders = dict(zip(rounds[move.round]["messages"], rounds[move.round]["found_by"], strict=True))
            if finders.get(move.guess) != str(move.user.id):
                yield f"The right guess {move.guess!r} of round {move.round} was acknowledged and lost"
        once = right + [move for move in sketches if "wave" not in rounds[move.round]]  # those are replaced
        for (key, guess), times in Counter((move.round, move.guess) for move in once).items():
            if times > 1:
                yield f"{guess or 'The sketch'} was taken {times} times in round {key}"

    def _wrong_scores(self, rounds):
        cards, points = Counter(), Counter()
        for round_ in rounds.values():
            if round_["outcome"] == "received":
                messages = len(round_["messages"])
                cards.update(dict.fromkeys(round_["receivers"], messages))
                points.update(dict.fromkeys(round_["senders"], 15 if messages == 1 else 25))
        for user, score in self.record["scores"].items():
            earned = (cards[user], points[user], points[user] + 10 * cards[user])
            if (score["cards"], score["sender_points"], score["total"]) != earned:
                yield f"Player {user} earned {earned} and has {score}"


@dataclass
class PartyLedger(Ledger):
    dms: list = field(default_factory=list)
    """The hands and sketches that came by DM, as steps."""
    fetched: set = field(default_factory=set)
    """The moments and rounds of those that a player got with My cards. Their DM may have been overtaken."""
    side_guesses: list = field(default_factory=list)
    """Those that were acknowledged, each as its round and id."""
    claps: list = field(default_factory=list)
    """Those that were acknowledged, each with its round."""

    def missing_from(self, game):
        yield from super().missing_from(game)
        for what, made, stored in (
            ("side guess", self.side_guesses, [(r.key, g.id) for r in game.rounds for g in r.side_guesses]),
            ("clap", self.claps, [(r.key, clap) for r in game.rounds for clap in r.applause]),
        ):
            for each in {*made, *stored}:
                if (times := stored.count(each)) != 1:
                    yield f"The {what} {each} is stored {times} times in game {game.id}"

    def _wrong_posts(self, rounds):
        waves = sorted({round_["wave"] for round_ in rounds.values()})
        due = [(Moment.LOBBY, 0)]
        for wave in waves:
            due += [(Moment.ALL_DRAW, wave), (Moment.ALL_GUESS, wave)]
            due += [(Moment.ROUND_ENDED, 0)] * (wave != waves[-1])
        seen = [(step.moment, step.round) for step in self.steps if step.moment is not Moment.SLIDE]
        yield from _compared(seen, due + ENDING)
        yield from self._wrong_slides()
        yield from self._wrong_dms(rounds)

    def _wrong_slides(self):
        slides = Counter(words_of(step.post) for step in self.steps if step.moment is Moment.SLIDE)
        yield from (f"A slide is doubled: {words}" for words, times in slides.items() if times > 1)
        for turn, played in enumerate(self.record["turns"], 1):
            messages = played["rounds"][-1]["messages"]
            if not any(all(message in words for message in messages) for words in slides):
                yield f"Turn {turn}, of {messages}, is in no show"

    def _wrong_dms(self, rounds):
        due = [(Moment.DRAWING, key, round_["illustrator"]) for key, round_ in rounds.items()]
        due += [(Moment.GUESSING, key, round_["receivers"][0]) for key, round_ in rounds.items()]
        people = self.people(self.record["seats"])
        due = [each for each in due if each[-1] in people]
        seen = Counter((step.moment, step.round, str(step.post.channel.recipient.id)) for step in self.dms)
        if missing := [each for each in due if each not in seen and each[:2] not in self.fetched]:
            yield f"DMs missing: {missing}"
        if extra := seen - Counter(due):
            yield f"DMs doubled, or sent to the wrong player: {extra}"
        for step in self.dms:
            if not step.post.attachments:
                yield f"The DM for {step.moment} in round {step.round} has no picture"
        for dm in {step.post.channel for step in self.dms}:
            replies = Counter(post.reply_to for post in dm.posts if post.reply_to)
            if replies.total() > len(replies):
                yield f"A message was answered twice in {dm!r}"


def _compared(seen, due):
    if seen != due:
        yield (
            f"Posts missing: {Counter(due) - Counter(seen)}. Doubled: {Counter(seen) - Counter(due)}. "
            f"Their order: {seen}"
        )
