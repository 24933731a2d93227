"""A whole visit on the page, by its protocol. The visitor finds nothing, and applauds every person."""

from tests.canvas.site import stroke, tab


async def visit_on_the_page(link):
    """Begins today's visit or takes it up, and returns the page's last view of it."""
    async with tab(*link.split("/#")) as page:

        async def ask(type, **fields):
            if refusal := await page.ask(type, **fields):
                raise RuntimeError(f"{type} was refused: {refusal}")

        await ask("beginvisit")
        while not (sheet := page.view["sheet"]):
            visit = page.view["visit"]
            if puzzle := visit["puzzle"]:
                await ask("guess", round=puzzle["round"]["key"], id=puzzle["round"]["key"], text="qxz")
                await ask("giveup", round=puzzle["round"]["key"])
                continue
            if visit["reveal"] and not visit["doodle"]:
                await ask("applaud", round=visit["reveal"]["told"]["round"]["key"])
            await ask("goon", game=visit["game"], after=visit["after"])
        rule = sheet["rule"]
        points = (500, 500) if rule["dots"] else (500, 500, 560, 500)
        mark = stroke(*points, tool=rule["tools"][0], size=rule["size"] or 13)
        await ask("draw", sheet=sheet["name"], id=1, mark=mark)
        await ask("send", sheet=sheet["name"])
        return page.view["visit"]
