"""Runs the real bot against a stand-in: `python -m tests.wire.launcher URL [arguments of vislang]`."""

import ipaddress
import sys

import discord
from yarl import URL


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


def main():
    arguments = point_at_first_argument()
    from bot import cli  # only now, so that nothing in the bot can see Discord's own addresses

    return cli.main(arguments)


if __name__ == "__main__":
    sys.exit(main())
