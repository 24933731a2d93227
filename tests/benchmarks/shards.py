"""The memory and start-up time of a bot on many servers: `python -m tests.benchmarks.shards`. Linux only.

The real process runs against the stand-in, with discord.py's own waits. A game is then begun on each shard.
"""

import argparse
import asyncio
import time
from itertools import pairwise

from tests.benchmarks.memory import status
from tests.wire import scenes
from tests.wire.process import BotProcess
from tests.wire.standin import StandIn

MB = 10**6


async def measure(shards, servers, channels, roles):
    async with StandIn(shards=shards, keep_uploads=True) as wire, BotProcess(wire) as bot:
        for number in range(servers):
            guild = wire.add_guild(f"Server {number}", shard=number % shards)
            guild.roles = [wire.world.new_id() for _ in range(roles)]
            for channel in range(channels):
                wire.add_channel(guild, f"channel-{channel}")
        began = time.monotonic()
        await bot.start()
        await bot.said("Connected as", timeout=300)
        seconds, processor = time.monotonic() - began, bot.cpu_seconds()
        gaps = [later - earlier for earlier, later in pairwise(wire.gateway.identified_at)]
        print(f"{shards} shards, {servers} servers, each with {channels} channels and {roles} roles")
        print(f"  start-up: {seconds:.1f} s, of which {processor:.1f} s of processor time")
        print(f"  seconds between sessions: {', '.join(f'{gap:.1f}' for gap in gaps) or 'only one'}")
        print(
            f"  memory: {status(bot.pid, 'VmRSS') / MB:.0f} MB, and {bot.rss() / MB:.0f} MB with the workers"
        )
        # New DM channels are rationed, so with this many newcomers the illustrators press My cards.
        clubs = [await scenes.club(wire, shard=shard, dm_patience=1) for shard in range(shards)]
        await asyncio.gather(*map(scenes.guessing, clubs))
        print(f"  a game reached its first sketch on each shard, with {wire.stats.late} late interactions")
        assert not wire.violations, wire.violations


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"shards": 4, "servers": 10_000, "channels": 20, "roles": 15}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    asyncio.run(measure(**vars(parser.parse_args())))


if __name__ == "__main__":
    main()
