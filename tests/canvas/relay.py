"""The network between a browser and the bot, on loopback, which a test can measure and break."""

import asyncio
from contextlib import asynccontextmanager, suppress


class Relay:
    def __init__(self, port):
        self._port = port
        self.url = None
        self.upstream = 0
        self.passes_sockets = True
        self.mute = False
        """Sockets stay open, and carry nothing."""
        self.sockets = set()
        self.tasks = set()

    def cut(self):
        """End the sockets, and refuse new ones until `passes_sockets` is set again."""
        self.passes_sockets = False
        for socket in self.sockets:
            socket.close()

    async def has_sockets(self, count):
        async with asyncio.timeout(15):
            while len(self.sockets) != count:  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def serve(self, from_page, to_page):
        self.tasks.add(asyncio.current_task())
        try:
            with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
                head = await from_page.readuntil(b"\r\n\r\n")
                if head.startswith(b"GET /socket"):
                    if not self.passes_sockets:
                        return
                    self.sockets.add(to_page)
                from_bot, to_bot = await asyncio.open_connection("127.0.0.1", self._port)
                self.upstream += len(head)
                to_bot.write(head)
                await asyncio.gather(self._pass(from_page, to_bot, up=True), self._pass(from_bot, to_page))
        finally:
            self.sockets.discard(to_page)
            to_page.close()

    async def _pass(self, reader, writer, *, up=False):
        try:
            while data := await reader.read(65536):
                self.upstream += len(data) * up
                if not self.mute:
                    writer.write(data)
        finally:
            writer.close()


@asynccontextmanager
async def relay_to(port):
    relay = Relay(port)
    server = await asyncio.start_server(relay.serve, "127.0.0.1", 0)
    relay.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    try:
        yield relay
    finally:
        server.close()
        for task in relay.tasks:
            task.cancel()
        await asyncio.gather(*relay.tasks)
