"""A party's players as pages without a browser."""

import json

from tests.canvas.site import tab


class Client:
    """It keeps a page open for each player who is asked about."""

    def __init__(self, venue, session, stack):
        self._venue, self._session, self._stack = venue, session, stack
        self._pages = {}

    async def page(self, party, who):
        """Up to date."""
        token = party.token(who)
        if token not in self._pages:
            self._pages[token] = await self._stack.enter_async_context(tab(self._venue.url, token))
        await self._pages[token].ask("ping")
        return self._pages[token]

    async def scene(self, party, who):
        return (await self.page(party, who)).view["scene"]

    async def play(self, party, who, move, **fields):
        refusal = await (await self.page(party, who)).ask(move, **fields)
        await self._venue.settle()
        return refusal

    async def get(self, party, who, kind, key):
        headers = {"Authorization": f"Bearer {party.token(who)}"}
        async with self._session.get(f"{self._venue.url}/picture/{kind}/{key}", headers=headers) as response:
            return response.status, await response.read()

    async def picture(self, party, who, kind, key):
        status, picture = await self.get(party, who, kind, key)
        assert status in (200, 204)
        return picture

    async def pictures(self, party, who, kinds=("drawn", "received")):
        """All that they can get, asking for every round."""
        asked = [(kind, round_.key) for round_ in party.game.rounds for kind in kinds]
        return {each for each in asked if await self.picture(party, who, *each)}

    async def messages(self, party, who):
        """Those in anything that their page has been sent."""
        text = json.dumps((await self.page(party, who)).heard)
        texts = {message.text for round_ in party.game.rounds for message in round_.messages}
        return {message for message in texts if json.dumps(message) in text}
