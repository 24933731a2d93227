"""Members who visit a daily on the page, by its protocol."""

from tests.wire.daily.reading import Kind, screen_on_page
from tests.wire.daily.visitors import Server, Visit
from tests.wire.page import Page
from tests.wire.reading import page_link
from tests.wire.sheets import Sheet, dash


class ServerWithPages(Server):
    """`habits.canvas` is the share of visits that are on the page."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.steps_on_pages = 0
        self._links = {}

    async def visit(self, user):
        if self._chance.random() >= self.habits.canvas:
            return await super().visit(user)
        self.visits.append(visit := Visit(user))
        link = await self._link(user)
        async with Page(link) as page:
            refusal = await page.ask("beginvisit")
            while True:
                view = await page.view(lambda view: view["visit"])
                self._note(visit, screen := screen_on_page(view), answered=not refusal)
                if screen.kind is Kind.DONE:
                    return visit
                await self._think(screen)
                if screen.kind is Kind.HAND:
                    await self._draw(visit, link, view)
                else:
                    move, fields = self._move(visit, screen, view["visit"])
                    refusal = await page.ask(move, **fields)
                self.steps_on_pages += 1

    async def _link(self, user):
        """A member's first one begins that day's visit, and serves on every later day too."""
        while user not in self._links:
            if screen := await self._screen_after(self.wire.command(user, self.channel, "daily")):
                self._links[user] = page_link(screen.post)
        return self._links[user]

    def _move(self, visit, screen, shown):
        if screen.kind is Kind.PUZZLE:
            key = shown["puzzle"]["round"]["key"]
            if guess := self._next_guess(visit, screen):
                return "guess", {"round": key, "id": self._chance.randrange(1, 2**50), "text": guess}
            return "giveup", {"round": key}
        if self._applauds(visit, screen) and (told := shown["reveal"]["told"])["applause"]["open"]:
            return "applaud", {"round": told["round"]["key"]}
        return "goon", {"game": shown["game"], "after": shown["after"]}

    async def _draw(self, visit, link, view):
        if visit.hand:
            self.problems.append(f"{visit.user.name}'s sketch of {visit.hand} was acknowledged and lost")
        visit.game, visit.hand = view["visit"]["game"], tuple(view["sheet"]["messages"])
        await (sheet := Sheet(view["sheet"]["round"])).draw(link, self._chance)
        self.problems += sheet.problems


async def visit_on_the_page(link):
    """The shortest visit, which finds nothing and applauds every person. Returns its last view."""
    async with Page(link) as page:

        async def ask(type, **fields):
            if refusal := await page.ask(type, **fields):
                raise RuntimeError(f"{type} was refused: {refusal}")

        await ask("beginvisit")
        while not (sheet := (view := await page.view())["sheet"]):
            visit = view["visit"]
            if puzzle := visit["puzzle"]:
                await ask("guess", round=puzzle["round"]["key"], id=puzzle["round"]["key"], text="qxz")
                await ask("giveup", round=puzzle["round"]["key"])
                continue
            if visit["reveal"] and not visit["doodle"]:
                await ask("applaud", round=visit["reveal"]["told"]["round"]["key"])
            await ask("goon", game=visit["game"], after=visit["after"])
        await ask("draw", sheet=sheet["name"], id=1, mark=dash(sheet["rule"]))
        await ask("send", sheet=sheet["name"])
        return (await page.view())["visit"]
