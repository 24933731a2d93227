"""`vislang demo` checks its options, and starts the scripted demo or the one in the browser."""

from argparse import Namespace
from importlib.util import find_spec

from bot.cli.advice import command
from bot.failure import Failure
from bot.language import using
from bot.language.shipped import code_for, codes, language
from bot.rules.model.settings import MAX_PARTY, MAX_PLAYERS, MIN_PLAYERS, GameMode

MODES = {"tabletop": GameMode.TABLETOP, "party": GameMode.PARTY, "daily": GameMode.VISIT}
DAILY_MEMBERS = 12
_SIZES = {"tabletop": (MIN_PLAYERS, MAX_PLAYERS), "party": (MIN_PLAYERS, MAX_PARTY), "daily": (2, MAX_PARTY)}
_INVITATIONS = {
    "tabletop": "See them take turns:",
    "party": "See everyone draw at once:",
    "daily": "See a week of the daily:",
}


def run_demo(arguments: Namespace) -> int:
    fewest, most = _SIZES[arguments.mode]
    if arguments.players is not None and not fewest <= arguments.players <= most:
        sizes = ", ".join(f"--mode {mode} takes {low} to {high}" for mode, (low, high) in _SIZES.items())
        arguments.refuse(f"argument --players: {sizes}")
    if (code := code_for(arguments.language.replace("_", "-"))) is None:
        arguments.refuse(f"argument --language: choose from {', '.join(codes())}")
    if find_spec("simcord") is None:
        raise Failure(
            'The demo needs its extra. Repeat your pip install with [demo], as in pip install ".[demo]"'
        )

    from bot.demo.browser.launch import play_in_browser
    from bot.demo.scripted import play_demo

    mode = MODES[arguments.mode]
    players = arguments.players or (DAILY_MEMBERS if mode is GameMode.VISIT else None)
    with using(language(code)):
        if arguments.browser:
            play_in_browser(players=players, seed=arguments.seed, mode=mode)
        else:
            play_demo(players=players, seed=arguments.seed, out=arguments.out, mode=mode)
            _say_what_else(arguments.mode)
    return 0


def _say_what_else(played: str) -> None:
    print(f"{'Play it yourself:':29}{command(f'demo --mode {played} --browser')}")
    for mode, invitation in _INVITATIONS.items():
        if mode != played:
            print(f"{invitation:29}{command(f'demo --mode {mode}')}")
