"""What a lobby opens with. The last one of each channel is stored, for its rematch."""

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.model.settings import Settings
from bot.rules.model.views import Person


class Plan(Struct, frozen=True):
    dealer: Person
    players: tuple[Person, ...]
    settings: Settings
    first_sender: int | None = None
    kicked: tuple[int, ...] = ()
    """A kick holds for the rematch."""

    def person(self, user: int) -> Person | None:
        return next((who for who in (self.dealer, *self.players) if who.id == user), None)

    def without(self, user: int) -> "Plan | None":
        """Remove a player, passing the deal and the first turn to the left. None if no person is left."""
        players = tuple(who for who in self.players if who.id != user)
        seat = next((i for i, who in enumerate(self.players) if who.id == user), 0)
        clockwise = players[seat:] + players[:seat]
        heir = next((who for who in clockwise if not who.computer), None)
        if heir is None:
            return None
        plan = replace(self, players=players)
        if self.first_sender == user:
            plan = replace(plan, first_sender=clockwise[0].id)
        if self.dealer.id == user:
            plan = replace(plan, dealer=heir, settings=replace(self.settings, dealer_plays=True))
        return plan
