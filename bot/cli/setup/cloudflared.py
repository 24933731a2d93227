"""Helps the owner to install cloudflared."""

import platform
import shutil
import subprocess
import sys

from bot.canvas.tunnel import find_cloudflared
from bot.cli.setup.terminal import confirm, say
from bot.config import without_token

RELEASE = "https://github.com/cloudflare/cloudflared/releases/latest"
INSTALLERS = (
    ("winget", "install", "--exact", "--id", "Cloudflare.cloudflared"),
    ("brew", "install", "cloudflared"),
)
LINUX_BUILDS = {"x86_64": "amd64", "aarch64": "arm64", "armv7l": "arm", "armv6l": "arm", "i686": "386"}


def get_cloudflared() -> bool:
    """Return whether cloudflared is installed afterwards."""
    if find_cloudflared():
        return True
    say("That needs cloudflared, a free program from Cloudflare, which is not on this computer yet.")
    for name, *arguments in INSTALLERS:
        if program := shutil.which(name):
            print(f"This command installs it:\n  {name} {' '.join(arguments)}")
            return confirm("Run it now?") and _install(program, arguments)
    print(_by_hand())
    return False


def _install(program: str, arguments: list[str]) -> bool:
    try:
        subprocess.run([program, *arguments], check=False, stdout=sys.stdout, env=without_token())
    except OSError as error:
        say(f"It could not be started ({error.strerror}).")
    # The exit code is ignored, because winget also fails if the program is already installed.
    found = find_cloudflared() is not None
    say("cloudflared is installed." if found else f"That did not install it. It is also at {RELEASE}")
    return found


def _by_hand() -> str:
    if sys.platform == "linux" and (build := LINUX_BUILDS.get(platform.machine())):
        return (
            "To install it, open another terminal window and run these two commands there:\n"
            f"  curl -fLO {RELEASE}/download/cloudflared-linux-{build}\n"
            f"  sudo install cloudflared-linux-{build} /usr/local/bin/cloudflared"
        )
    if sys.platform == "darwin":
        return "Get Homebrew from https://brew.sh, then run in another window:\n  brew install cloudflared"
    file = "cloudflared-windows-amd64.msi" if sys.platform == "win32" else "the file for this system"
    return f"Download and install {file} from\n  {RELEASE}"
