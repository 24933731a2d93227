"""Whether the database and the day's posts bear out what a server's visitors did and were told."""

from collections import Counter

from msgspec.json import decode

from bot.rules.model.cards import Message, Noise
from bot.rules.model.computers import MARK
from bot.rules.model.round_state import Guessed
from tests.wire.daily.reading import day_told_by, leaves_turns_out, times_told
from tests.wire.stored import query

SENDER_POINTS = {1: 15, 2: 25}
CARDS = tuple[list[Message], Noise | None]


class Ledger:
    """Each check yields sentences, and expects every visit to have been played to its end."""

    def __init__(self, server, database):
        self.server = server
        self._database = database
        self._received = set()
        """The visits whose sketch a person has received."""

    def _rows(self, sql, *values):
        return query(self._database, sql, self.server.channel.guild.id, *values)

    def day(self, day):
        """Call it before the day ends, since told sketches are deleted."""
        for visit in self.server.visits:
            if visit.day == day:
                found = (*self._wrong_sketch(visit), *self._wrong_guesses(visit))
                yield from (f"{visit.user.name}, day {day}: {problem}" for problem in found)
        yield from self._wrong_figures()

    def _wrong_sketch(self, visit):
        rows = self._rows(
            "SELECT cards FROM daily_sketches JOIN daily_pictures ON sketch = id WHERE guild = ? AND id = ?",
            visit.game,
        )
        stored = [tuple(message.text for message in decode(cards, type=CARDS)[0]) for (cards,) in rows]
        if stored != [visit.hand]:
            yield f"{visit.hand} was sent, and the pool has {stored}"

    def _wrong_guesses(self, visit):
        rows = self._rows(
            "SELECT sketch, guesses, outcome, applauded FROM daily_receptions JOIN daily_members "
            "USING (guild, user) WHERE guild = ? AND user = ? AND began >= visited ORDER BY began",
            visit.user.id,
        )
        self._received.update(sketch for sketch, *_ in rows)
        stored = [
            ([guess.text for guess in decode(guesses, type=list[Guessed])], outcome, bool(applauded))
            for _, guesses, outcome, applauded in rows
        ]
        played = [
            (puzzle.guesses, "received" if puzzle.points else "missed", puzzle.applauds)
            for puzzle in visit.puzzles.values()
            if not puzzle.artist.startswith(MARK)
        ]
        if stored != played:
            yield f"they played {played}, and the pool has {stored}"

    def _wrong_figures(self):
        """The bot sleeps through every night, so no day breaks a streak."""
        visits, cards, sent = Counter(), Counter(), Counter()
        for visit in self.server.visits:
            name, end = visit.user.name, visit.screens[-1]
            visits[name] += 1
            found = [puzzle for puzzle in visit.puzzles.values() if puzzle.points]
            for puzzle in found:
                cards[name] += puzzle.messages
                sent[puzzle.artist] += SENDER_POINTS[puzzle.messages]
            due = visits[name], 10 * sum(puzzle.messages for puzzle in found)
            if (end.streak, end.points) != due:
                yield f"{name} earned the streak and points {due}, and was shown {end}"
        stored = self._rows(
            "SELECT user, streak, sum(visits), sum(cards), sum(sender_points) FROM daily_members "
            "JOIN daily_scores USING (guild, user) WHERE guild = ? GROUP BY user"
        )
        due = [
            (user.id, visits[user.name], visits[user.name], cards[user.name], sent[user.name])
            for user in self.server.users
            if visits[user.name]
        ]
        if sorted(stored) != sorted(due):
            yield f"Streaks, visits, cards and senders' points should be {due}, and are {stored}"

    def posts(self):
        """Call it when every sketch has closed."""
        opening, *posts = self.server.channel.posts
        days, visits = [day_told_by(post) for post in posts], self.server.visits
        if day_told_by(opening) or days != sorted(set(days)) or {visit.day for visit in visits} - set(days):
            yield f"The days {sorted({visit.day for visit in visits})} had visits, and {days} have a post"
        drawn = Counter((visit.user.name, visit.hand) for visit in visits if visit.game in self._received)
        for sketch, due in drawn.items():
            told = sum(times_told(post, *sketch) for post in posts)
            if told > due or (told < due and not any(map(leaves_turns_out, posts))):
                yield f"{sketch} was received and should be told {due} times, and was told {told} times"
