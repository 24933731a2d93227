"""Runs the browser demo's daily. Some members come before the visitor, and the rest during a skip."""

from simcord import MemberActor

from bot.demo.browser.base_room import GUEST, BaseRoom
from bot.demo.browser.forms import BadInput
from bot.demo.browser.model import Notice
from bot.demo.daily.members import Members
from bot.demo.offline import OfflineDiscord
from bot.demo.players import NAMES, Players
from bot.language import _
from bot.rules.model.views import Phase


class DailyRoom(BaseRoom):
    uses_dms = False

    def __init__(self, discord: OfflineDiscord, size: int, seed: int) -> None:
        players = Players(discord, [*NAMES[: size - 1], GUEST])
        super().__init__(players, list(players.members.values())[-1])
        self._members = Members(players, seed, self.visitor)
        self._later: list[MemberActor] = []
        self._skipping: Notice | None = None

    async def open_daily(self) -> None:
        await self.players.set_up_server()
        await self._members.open_daily()
        await self._begin_day()

    def sit(self, seat: MemberActor) -> None:
        self.visitor = self._members.followed = seat

    def hint(self) -> str:
        if not self._members.daily.open:
            return _("The daily is closed. Type /settings daily to open it.")
        if self._members.visit_of(self.visitor):
            return _(
                "Only you see your visit. The others cannot see a drawing, so their guesses are scripted."
            )
        return _("Press Play to visit, once a day. Then skip to tomorrow, to see what became of your sketch.")

    def notice(self) -> Notice | None:
        if self._skipping or not self._may_skip():
            return self._skipping
        return Notice(f"Day {self._members.daily.day}. The others are scripted.", "skip", "Skip to tomorrow")

    def _may_skip(self) -> bool:
        """A skip would run out the timer of a sketch that is being drawn."""
        visit = self._members.visit_of(self.visitor)
        return self._members.daily.open and not (visit and visit.phase is Phase.DRAWING)

    async def press_notice(self, action: str) -> None:
        if action != "skip" or not self._may_skip():
            raise BadInput("The page does not offer that.")
        try:
            await self._let_visit(self._later, "The others visit after you")
            await self._members.end_day()
            await self._begin_day()
        finally:
            self._skipping = None

    async def _begin_day(self) -> None:
        early, self._later = self._members.coming()
        await self._let_visit(early, "A new day has begun")
        self._skipping = None

    async def _let_visit(self, coming: list[MemberActor], text: str) -> None:
        for done, who in enumerate(coming):
            if who is not self.visitor:
                self._skipping = Notice(f"{text}…", "skip", "", working=True, share=done / len(coming))
                await self._members.visit(who)

    async def pass_time(self, seconds: float) -> None:
        async with self.lock:
            await self.discord.wait(seconds)
