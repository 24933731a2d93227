"""Decides whether an error is the player's, Discord's or the bot's, and what to tell the player."""

import logging

from discord import HTTPException, app_commands

from bot.client import REQUEST_ERRORS
from bot.decks.load import UnusableDeck
from bot.language import Sentence, WordedError
from bot.rules.model.refusals import Refusal
from cogs.ui.refusals import APOLOGY, SENTENCES, UNKNOWN_CONTROL
from cogs.ui.text import safe

log = logging.getLogger(__name__)

_AUTOMOD = {200000, 200001, 240000}


def by_automod(error: BaseException | None) -> bool:
    return isinstance(error, HTTPException) and error.code in _AUTOMOD


def summary(error: BaseException) -> str:
    """Describe an error for the log. Its own text could quote a card or a token, so that is left out."""
    return f"{error.status}, code {error.code}" if isinstance(error, HTTPException) else type(error).__name__


def sentence_for(error: BaseException, channel: int | None) -> Sentence | str:
    match error:
        case app_commands.CommandInvokeError():
            return sentence_for(error.original, channel)
        case Refusal():
            return SENTENCES[error.reason]
        case UnusableDeck():
            return safe(str(error.sentence))  # it may quote the file
        case WordedError():
            return error.sentence
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return UNKNOWN_CONTROL
    if isinstance(error, REQUEST_ERRORS):
        log.warning("A request to Discord failed for the table in channel %s (%s).", channel, summary(error))
    else:
        log.error("Unexpected failure at the table in channel %s", channel, exc_info=error)
    return APOLOGY
