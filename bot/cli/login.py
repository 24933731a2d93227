"""Logs in to Discord and looks up the bot's application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord

from bot.cli.advice import WHERE_TOKENS_ARE, command, untrusted_certificate
from bot.client import REQUEST_ERRORS
from bot.config import ENV_FILE
from bot.failure import BAD_USAGE, Failure

LOGIN_SECONDS = 30
INTENT_ADVICE = (
    "The Message Content intent is off, so players guess with the Guess button. To let them type guesses, "
    f"run `{command('setup')}` or turn it on under Bot > Privileged Gateway Intents in the Developer Portal, "
    "and restart."
)


class TokenRefused(Failure):
    def __init__(self) -> None:
        super().__init__(
            f"Discord does not accept the token. Get a new one ({WHERE_TOKENS_ARE}) "
            f"and give it to `{command('setup')}`, or put it in {ENV_FILE} as DISCORD_TOKEN.",
            BAD_USAGE,
        )


@asynccontextmanager
async def explained() -> AsyncIterator[None]:
    """Turns what can go wrong in logging in into a sentence."""
    try:
        yield
    except discord.LoginFailure as error:
        raise TokenRefused from error
    except aiohttp.ClientConnectorCertificateError as error:
        raise Failure(untrusted_certificate("Discord's")) from error
    except (*REQUEST_ERRORS, discord.GatewayNotFound) as error:
        raise Failure(
            f"Discord cannot be reached ({type(error).__name__}). Check this machine's network and try again."
        ) from error


@asynccontextmanager
async def logged_in(token: str) -> AsyncIterator[discord.Client]:
    """Log in for a few HTTP requests, without connecting to the gateway."""
    async with (
        explained(),
        asyncio.timeout(LOGIN_SECONDS),
        discord.Client(intents=discord.Intents(guilds=True)) as client,
    ):
        await client.login(token)
        yield client


async def application_info(token: str) -> discord.AppInfo:
    async with logged_in(token) as client:
        assert client.application is not None
        return client.application


def reads_messages(info: discord.AppInfo) -> bool:
    return info.flags.gateway_message_content or info.flags.gateway_message_content_limited
