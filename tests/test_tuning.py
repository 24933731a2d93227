import gc
import weakref
from types import SimpleNamespace

from bot.cli import tuning


class Server:
    def __init__(self):
        self.channels = [SimpleNamespace(guild=self)]


async def test_the_collector_skips_a_shards_servers_until_a_new_session_replaces_them():
    listeners, server = [], Server()
    tuning.freeze_servers(SimpleNamespace(add_listener=listeners.append))
    (shard_ready,), kept = listeners, weakref.ref(server)
    try:
        await shard_ready(0)
        del server
        await shard_ready(1)
        gc.collect()
        assert kept() is not None
        await shard_ready(0)
        assert kept() is None
    finally:
        gc.unfreeze()
