"""The command line. Each command imports what it needs, so that `--help` and `deck` start at once."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from bot.cli.advice import NO_TOKEN
from bot.cli.demo import DAILY_MEMBERS, MODES, run_demo
from bot.config import BadConfig, load_config
from bot.decks.doubts import Question
from bot.failure import BAD_USAGE, Failure
from bot.store.database import UnusableDatabase


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="vislang",
        description="A drawing game for Discord about getting a message through noise. "
        "With no command, it runs the bot.",
    )
    top.add_argument("--version", action="version", version=f"%(prog)s {version('vislang')}")
    top.add_argument("--tunnel", action="store_true", help="give the canvas an address through cloudflared")
    top.set_defaults(run=_serve)
    commands = top.add_subparsers(metavar="COMMAND")

    def command(name: str, run: Callable[[argparse.Namespace], int], summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(run=run)
        return sub

    command("setup", _setup, "answer a few questions to set up the token, the canvas and computer players")
    play = command("demo", run_demo, "play a game on an offline Discord, with no token")
    play.set_defaults(refuse=play.error)
    play.add_argument(
        "--mode",
        choices=list(MODES),
        default="tabletop",
        help="one draws at a time, everyone at once, or each when they like for a week (default: tabletop)",
    )
    play.add_argument(
        "--players",
        type=int,
        metavar="N",
        help=f"how many play (default: 5, 3 with computer players, and {DAILY_MEMBERS} in the daily)",
    )
    play.add_argument("--seed", type=int, metavar="N", help="the same seed plays the same game")
    play.add_argument(
        "--out", type=Path, default=Path("vislang-demo"), metavar="DIR", help="where the replay is written"
    )
    play.add_argument("--language", default="en", metavar="CODE", help="such as es, de or ja (default: en)")
    play.add_argument("--browser", action="store_true", help="play it yourself, in a local web page")
    command("check", _check, "test the token, the intent, the database, the canvas address and the model")
    command("model", _model, "fetch the model that computer players see with")
    guess = command("guess", _guess, "print the ten cards that a computer player takes each picture for")
    guess.add_argument("pictures", type=Path, nargs="+", metavar="PICTURE")
    guess.add_argument(
        "--noise",
        type=_line_noise,
        metavar="CARD",
        help="first put each picture through this NOISE card, such as upside-down",
    )
    deck = command("deck", _deck, "check a deck file and print its cards")
    deck.add_argument("file", type=Path, metavar="FILE")
    deck.add_argument(
        "--read",
        type=_reading,
        action="append",
        default=[],
        metavar="WHAT=HOW",
        help="take another of the readings that this command lists, such as column=2 or comma=answers",
    )
    command("backup", _backup, "copy the database, also while the bot runs").add_argument(
        "file", type=Path, metavar="FILE"
    )
    return top


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)  # a Windows pipe cannot take emoji
    arguments = parser().parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except (Failure, BadConfig, UnusableDatabase) as error:
        print(error, file=sys.stderr)
        return error.code if isinstance(error, Failure) else BAD_USAGE if isinstance(error, BadConfig) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `vislang deck words.csv | head`
        sys.stdout = io.StringIO()
        return 0


def _serve(arguments: argparse.Namespace) -> int:
    from bot.cli.serve import serve
    from bot.cli.setup.answers import UNFINISHED
    from bot.cli.setup.canvas import warn_if_moved
    from bot.cli.setup.terminal import has_terminal
    from bot.cli.setup.wizard import set_up

    config = load_config()
    if has_terminal() and (not config.token or UNFINISHED.exists()):
        if not set_up(then_start=True):
            return run_demo(parser().parse_args(["demo"]))
        print()
        config = load_config()
    if not config.token:
        raise Failure(
            f"{NO_TOKEN}\nTo see a game with no token, run: ./run demo (or vislang demo)", BAD_USAGE
        )
    tunnel = arguments.tunnel or config.tunnel
    if has_terminal() and not tunnel:  # a container never has the address that leads to it
        warn_if_moved(config)
    return serve(config, tunnel=tunnel)


def _setup(_: argparse.Namespace) -> int:
    from bot.cli.setup.terminal import has_terminal
    from bot.cli.setup.wizard import set_up

    if not has_terminal():
        raise Failure(
            "Set-up asks questions, so it needs a terminal. Without one, put the settings in .env or in "
            "the environment. See .env.example.",
            BAD_USAGE,
        )
    return 0 if set_up(then_start=False) else run_demo(parser().parse_args(["demo"]))


def _check(arguments: argparse.Namespace) -> int:
    from bot.cli.check import check

    config = load_config()
    return check(config, tunnel=arguments.tunnel or config.tunnel)


def _model(_: argparse.Namespace) -> int:
    from bot.cli.model import get_model

    return get_model(load_config().model_dir)


def _guess(arguments: argparse.Namespace) -> int:
    from bot.cli.guess import guess

    return guess(arguments.pictures, load_config().model_dir, arguments.noise)


def _line_noise(key: str) -> str:
    from bot.art.noise.effects import EFFECTS

    if key not in EFFECTS:
        raise argparse.ArgumentTypeError(f"give a card that alters the picture: {', '.join(EFFECTS)}")
    return key


def _reading(text: str) -> tuple[Question, str]:
    question, _, answer = text.partition("=")
    if question not in list(Question) or not answer:
        raise argparse.ArgumentTypeError(f"give WHAT=HOW, where WHAT is one of {', '.join(Question)}")
    return Question(question), answer


def _deck(arguments: argparse.Namespace) -> int:
    from bot.cli.deck import check_deck

    return check_deck(arguments.file, dict(arguments.read))


def _backup(arguments: argparse.Namespace) -> int:
    from bot.store.backup import back_up

    database = load_config().database
    back_up(database, arguments.file)
    print(f"Backed up {database} to {arguments.file}.")
    return 0
