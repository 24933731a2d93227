"""Runs the real bot against a stand-in: `python -m tests.wire.launcher URL [arguments of vislang]`."""

import ipaddress
import json
import os
import pkgutil
import sys
from datetime import timedelta
from functools import partialmethod

import discord
from yarl import URL

HURRIED = {
    "bot.pacer:SECONDS_A_DM": 0,
    "bot.rules.modes.tabletop:BREATHER": 0.05,
    "beat": 0.02,
    "bot.rules.modes.party_plan:SCORE_SECONDS": 0.05,
}
# No time limit runs out on a slow machine, unless a test asks for a short one.
TIMERS = {"draw": (600, 600), "guess": (600, 600), "huddle": 600}
PATIENT = {
    "bot.engine.delivery.timer_starter:DM_PATIENCE": 300,
    "bot.engine.runtime.overload:PATIENCE": 300,
    "bot.engine.sketches.arrivals:SLOW_SECONDS": 300,
    "bot.rules.modes.party:LAST_CALL": {"drawing": 300, "guessing": 300},
    "bot.rules.modes.party:LAST_CALL_ON_PAPER": 300,
    "bot.rules.play.deadlines:TAKE_BACK": 300,
    "cogs.transport.name_cache:PATIENCE": 300,
}


def loopback_origin(text):
    """The origin of a URL on this machine. Names are refused, since a name can resolve to anywhere."""
    try:
        url = URL(text)
        if url.scheme == "http" and ipaddress.ip_address(url.host).is_loopback:
            return url.origin()
    except ValueError:
        pass
    raise ValueError(f"{text!r} is not a loopback URL such as http://127.0.0.1:8000")


def point_at(text, assign=setattr):
    """Send all of discord.py's traffic to the stand-in. In a test, pass `monkeypatch.setattr`."""
    origin = loopback_origin(text)
    assign(discord.http.Route, "BASE", f"{origin}/api/v10")
    assign(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", origin.with_scheme("ws") / "gateway")
    assign(discord.Asset, "BASE", str(origin))


def point_at_first_argument():
    """Point at the URL on the command line, or exit. Returns the other arguments."""
    url, *arguments = sys.argv[1:] or [""]
    try:
        point_at(url)
    except ValueError as error:
        sys.exit(str(error))
    return arguments


def hurry_the_library():
    """discord.py waits 2 s for more servers before it is ready, and 5 s before it identifies again."""
    state = discord.state.ConnectionState
    state.__init__ = partialmethod(state.__init__, guild_ready_timeout=0.2)
    discord.Client.before_identify_hook = _at_once
    discord.backoff.ExponentialBackoff.delay = lambda _: 0.2


async def _at_once(*_, **__):
    pass


def set_constants(constants):
    """Takes {"module:NAME": value}. "timers" holds fields of the normal pace's `Timers`, "warn after"
    the seconds after which every timer gives its warning, and "beat" those of a show's beats but the last.
    """
    from bot.rules.model import settings
    from bot.rules.play import deadlines

    lengths = TIMERS | constants.pop("timers", {})
    for timers in (settings.TIMERS, settings.PARTY_TIMERS, settings.VISIT_TIMERS):
        timers[settings.Pace.NORMAL] = timers[settings.Pace.NORMAL]._replace(**lengths)
    if seconds := constants.pop("warn after", None):
        deadlines.warning_lead = lambda timer: timer.length - seconds
    if beat := constants.pop("beat", None):
        _shorten_beats(beat)
    for name, value in constants.items():
        module, _, attribute = name.partition(":")
        pkgutil.resolve_name(name)  # fails if it has been renamed
        setattr(pkgutil.resolve_name(module), attribute, value)


def _shorten_beats(seconds):
    """A show is planned at its real length, so that it stages as many turns as it would."""
    from msgspec.structs import replace

    from bot.rules.model.show_views import BeatKind
    from bot.rules.modes import party_plan

    plan = party_plan.plan

    def hurried(*arguments, **options):
        slides, beats = plan(*arguments, **options)
        return slides, tuple(b if b.kind is BeatKind.SCORES else replace(b, seconds=seconds) for b in beats)

    party_plan.plan = hurried


def set_clock_ahead(seconds):
    """The bot reads the time from discord.py."""
    utcnow = discord.utils.utcnow
    discord.utils.utcnow = lambda: utcnow() + timedelta(seconds=seconds)


def main():
    arguments = point_at_first_argument()
    if seconds := os.environ.get("WIRE_AHEAD"):
        set_clock_ahead(float(seconds))
    if constants := os.environ.get("WIRE_HURRIED"):
        hurry_the_library()
        set_constants(HURRIED | PATIENT | json.loads(constants))
    tunnel = pkgutil.resolve_name("bot.canvas.tunnel")
    tunnel.HOMEBREW_FOLDERS = ()  # so that a developer's own cloudflared is never found
    from bot import cli  # only now, so that nothing in the bot can see Discord's own addresses

    return cli.main(arguments)


if __name__ == "__main__":
    sys.exit(main())
