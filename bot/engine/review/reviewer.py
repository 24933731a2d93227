"""One person looking over a table's sketches: to report one, or to decide on it."""

from msgspec.structs import replace

from bot.engine.delivery.reports import picture_of
from bot.engine.participant import Participant
from bot.engine.table import Table
from bot.rules.model.cases import Case, Picture
from bot.rules.model.refusals import Reason, require
from bot.rules.model.round_state import Round
from bot.rules.model.told import sketches_in
from bot.rules.model.views import Person
from bot.rules.modes import mode_of, party_view
from bot.rules.play import checks, removals, reports, review, withholding
from bot.store import games


class Reviewer(Participant):
    """The game may be over, as long as its last post is not out. Any method may raise `Refusal`."""

    def __init__(self, table: Table, who: Person) -> None:
        super().__init__(table, who)
        self._db = table.services.db

    # For anyone

    async def reportable(self, key: int, message: int) -> list[Case]:
        """That round's sketch, or with no round named, those of a post."""
        if key:
            keys = [key]
        else:
            posts = await games.posts(self._db, self.place.game)
            keys = [key for post in posts if post.message == message for key in sketches_in(post.event)]
        game, user = self._table.game, self.who.id
        require(user not in game.kicked, Reason.KICKED)
        rounds = [r for r in game.rounds if r.key in keys and r.sent and not r.taken_down]
        require(rounds, Reason.NO_SUCH_SKETCH)
        seen = [r for r in rounds if reports.has_seen(game, mode_of(game.settings), user, r)]
        require(seen, Reason.NOT_SHOWN_TO_YOU)
        return [replace(self._case(round_), picture=Picture.RECEIVED) for round_ in seen]

    async def thumbnail(self, case: Case) -> bytes | None:
        """A sketch's picture for a list to choose from, where one that was reported is not shown."""
        picture = await picture_of(self._db, self._table.game, case)
        return picture if withholding.may_show(self._table.game, case.round.key, self.who.id) else None

    async def look_anyway(self, key: int) -> bytes | None:
        """For a receiver, the held sketch that they are guessing at."""
        reports.check_looking(self._table.game, self.who.id, key)
        case = replace(self.case(key), picture=Picture.RECEIVED)
        return await picture_of(self._db, self._table.game, case)

    def is_down(self, key: int) -> bool:
        return self._table.game.round(key).taken_down

    # For whoever has passed `check_power`

    def case(self, key: int) -> Case:
        return self._case(checks.check_sketch(self._table.game, key))

    def cases(self, wave: int) -> list[Case]:
        """Those that wait for a decision come first."""
        game = self._table.game
        keys = {round_.key for round_ in party_view.sketches_of(game, wave)}
        cases = (self._case(round_) for round_ in game.rounds if round_.key in keys or round_.holders)
        return sorted(cases, key=lambda case: (not case.held, not case.picture, case.round.key))

    async def picture(self, case: Case) -> bytes | None:
        return await picture_of(self._db, self._table.game, case)

    def has_points(self, key: int) -> bool:
        game = self._table.game
        return game.round(key).found and removals.can_void(game, game.round(key))

    def _case(self, round_: Round) -> Case:
        game = self._table.game
        return review.case(game, mode_of(game.settings), self.who.id, round_)
