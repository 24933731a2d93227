"""Asks questions on a terminal, and repeats each one until its answer is valid."""

import getpass
import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from typing import TypeVar

from bot.config import BadConfig, yes_or_no

T = TypeVar("T")

WIDEST = 100


class WrongAnswer(Exception):
    """The text says what to type instead. It never repeats the answer, which could be the token."""


def has_terminal() -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    if sys.platform == "win32":  # Windows reports NUL as a terminal too.
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


@contextmanager
def on_screen() -> Iterator[None]:
    """Print to the terminal even if output is redirected, so that the owner sees the questions."""
    with ExitStack() as stack:
        if not sys.stdout.isatty():
            with suppress(OSError):
                screen = os.open("CONOUT$" if os.name == "nt" else "/dev/tty", os.O_WRONLY)
                file = stack.enter_context(os.fdopen(screen, "w", buffering=1, errors="replace"))
                stack.enter_context(redirect_stdout(file))
        yield


def say(text: str, *, indent: str = "") -> None:
    """Wraps between words only, so that an address can be copied whole."""
    width = min(shutil.get_terminal_size().columns - 1, WIDEST)
    print(
        textwrap.fill(text, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
    )


def heading(title: str) -> None:
    print(f"\n{title}\n{'-' * len(title)}")


def ask(question: str, read: Callable[[str], T], default: str = "", *, hidden: bool = False) -> T:
    """`read` turns the answer into a value, or raises `WrongAnswer` or `BadConfig`."""
    prompt = f"{question} [{default}]: " if default else f"{question}: "
    while True:
        try:
            return read((getpass.getpass(prompt) if hidden else input(prompt)).strip() or default)
        except (WrongAnswer, BadConfig) as error:
            say(str(error))
        except UnicodeError:
            say("That has a character that cannot be read. Please try again.")


def confirm(question: str, *, default: bool = True) -> bool:
    def read(answer: str) -> bool:
        if (meant := yes_or_no(answer)) is None:
            raise WrongAnswer("Type yes or no, then press Enter.")
        return meant

    return ask(f"{question} (yes or no)", read, "yes" if default else "no")


def choose(options: Sequence[str], default: int = 0) -> int:
    """Return the index of the choice, from 0. The owner sees the choices numbered from 1."""
    numbers = [str(number + 1) for number in range(len(options))]
    for number, option in zip(numbers, options, strict=True):
        say(f"  {number}. {option}", indent="     ")

    def read(answer: str) -> int:
        if (number := answer.rstrip(".)")) not in numbers:
            raise WrongAnswer(f"Type a number from 1 to {len(options)}, then press Enter.")
        return numbers.index(number)

    return ask("Your choice", read, numbers[default])
