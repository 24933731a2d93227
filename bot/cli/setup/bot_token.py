"""Asks for the bot's token."""

import asyncio
import os
from typing import NamedTuple

import discord

from bot.cli.advice import PORTAL, WHERE_TOKENS_ARE
from bot.cli.login import TokenRefused, application_info
from bot.cli.setup.answers import Answers
from bot.cli.setup.terminal import WrongAnswer, ask, heading, say
from bot.config import ENV_FILE, BadConfig, clean_token
from bot.failure import Failure

# In the older Windows console, a hidden prompt takes Ctrl+V for a character.
PASTE = "Right-click to paste it" if os.name == "nt" else "Paste it here"


class Login(NamedTuple):
    token: str
    info: discord.AppInfo


def ask_for_token(answers: Answers) -> Login | None:
    """Return None if the owner has no token and wants the demo."""
    heading("Your bot")
    kept = answers.config.token
    if kept:
        say(f"A token is set already. A new one comes from {WHERE_TOKENS_ARE}")
    else:
        say("VisLang needs a token, which is the password of your own bot on Discord. To get one:")
        print(f"  1. Open {PORTAL}")
        print("  2. Press New Application, and give it the name that players will see.")
        print("  3. Open its Bot page, press Reset Token, and then Copy.")

    def read(answer: str) -> Login | None:
        token = _tidied(answer) or kept
        if not token:
            return None
        try:
            info = asyncio.run(application_info(token))
        except TokenRefused:
            raise WrongAnswer(_why_refused(token, pasted=bool(answer))) from None
        except Failure:
            if answer:  # Discord shows a token only once.
                answers.save(DISCORD_TOKEN=token)
                say(f"The token is saved in {ENV_FILE}, but could not be checked.")
            raise
        say(f"The token works. Your bot is {info.name}.")
        if answer:
            answers.save(DISCORD_TOKEN=token)
        return Login(token, info)

    otherwise = "to keep it" if kept else "for the demo"
    return ask(f"{PASTE} (it stays hidden), or press Enter {otherwise}", read, hidden=True)


def _tidied(answer: str) -> str:
    try:
        token = clean_token(answer)
    except BadConfig:
        raise WrongAnswer("That has spaces or odd characters in it. Copy the token again.") from None
    # Nothing shows at a hidden prompt, so people paste again.
    return token[: (token * 2).find(token, 1)] if "." in token else token


def _why_refused(token: str, *, pasted: bool) -> str:
    if not pasted:
        return (
            "Discord no longer accepts that token. Press Reset Token on the Bot page, and copy the new one."
        )
    if "." not in token:
        return (
            "That is not a bot's token, which is long and has two dots in it. It is on the Bot page, "
            "and is not the Application ID, the Public Key or the Client Secret."
        )
    return "Discord does not accept that token. Press Reset Token again, and copy the new one."
