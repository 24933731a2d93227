"""Advice for the owner that several commands share."""

import os
import ssl
import sys

from bot.config import ENV_FILE

PORTAL = "https://discord.com/developers/applications"
WHERE_TOKENS_ARE = f"{PORTAL} > your application > Bot > Reset Token"
NO_TOKEN = f"No token is set. Put DISCORD_TOKEN=... in {ENV_FILE} or in the environment ({WHERE_TOKENS_ARE})."
HOW_TO_ADD = "Add it to a server with this link, then press a button on its welcome or type /game new:"


def command(arguments: str = "") -> str:
    """Spell a command as this owner types it. Under a start script, `vislang` is not on the PATH."""
    return f"{os.environ.get('VISLANG_COMMAND', 'vislang')} {arguments}".strip()


def untrusted_certificate(whose: str) -> str:
    # The Python from python.org does not use the Mac's own certificates, and comes with none.
    if sys.platform == "darwin" and not ssl.create_default_context().get_ca_certs():
        folder = f"Python {sys.version_info.major}.{sys.version_info.minor}"
        return (
            f"This Mac's Python has no certificates, so it cannot check {whose}. In Finder, open "
            f"Applications > {folder}, double-click Install Certificates.command, and try again."
        )
    return (
        f"This computer does not trust {whose} certificate. Check its date and time, that its root "
        "certificates are up to date, and that no proxy or virus scanner opens secure connections."
    )
