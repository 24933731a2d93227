"""Asks how players will reach the canvas."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from bot.cli.advice import command
from bot.cli.setup import network
from bot.cli.setup.answers import UNFINISHED, Answers
from bot.cli.setup.cloudflared import get_cloudflared
from bot.cli.setup.terminal import WrongAnswer, ask, choose, confirm, heading, say
from bot.config import BadConfig, Config, parse_config, refused_by_discord

THIS_COMPUTER, EVERY_NETWORK = Config.canvas_host, "0.0.0.0"


def ask_about_canvas(answers: Answers) -> None:
    heading("The drawing canvas")
    say("Players draw on a web page that this computer serves. Where will they be?")
    ways = {
        _tunnel: "Anywhere. A free Cloudflare tunnel puts the page on the internet, with no account.",
        _classroom: "On the same network as this computer, as in a classroom.",
        _own_address: "Anywhere, and I have a web address of my own for it.",
        _none: "No canvas. Players send photos or picture files.",
    }
    config = answers.config
    if config.tunnel or not (config.public_url or answers.is_set("TUNNEL")):
        now = _tunnel
    elif config.public_url:
        now = _classroom if _is_classroom(config) else _own_address
    else:
        now = _none
    while not (way := list(ways)[choose(list(ways.values()), list(ways).index(now))])(answers):
        if way is now:  # Enter must not lead to the same dead end again.
            now = _none
        print()


def _tunnel(answers: Answers) -> bool:
    if not get_cloudflared():
        say("Choose 1 again once it is installed. Or choose 4 to play without the canvas for now.")
        return False
    host = answers.config.canvas_host if answers.config.tunnel else THIS_COMPUTER
    # An address on the local network stops working when the canvas listens only on this computer.
    dead = {"PUBLIC_URL": ""} if host == THIS_COMPUTER and _is_classroom(answers.config) else {}
    _save(answers, _port(answers), host, TUNNEL="yes", **dead)
    say("The canvas will get an address each time that the bot starts.")
    return True


def _classroom(answers: Answers) -> bool:
    addresses = network.network_addresses()
    if not addresses:
        say("This computer seems to be on no network. Connect it and choose 2 again, or choose another way.")
        return False
    chosen = 0
    if len(addresses) > 1:
        say("This computer has several addresses. Its Wi-Fi or network settings show the right one.")
        now = urlsplit(answers.config.public_url or "").hostname or ""
        chosen = choose(addresses, addresses.index(now) if now in addresses else 0)
    port = _port(answers)
    url = f"http://{addresses[chosen]}:{port}"
    _save(answers, port, EVERY_NETWORK, TUNNEL="no", PUBLIC_URL=url)
    say(
        f"The canvas will be at {url}. If a firewall asks, let Python accept connections. "
        f"Run `{command('setup')}` again if this computer moves to another network or gets another address."
    )
    return True


def _own_address(answers: Answers) -> bool:
    config = answers.config
    say("Type the address, such as https://draw.example.org")
    url = ask("Address", _read_address, config.public_url or "")
    if not url:
        return False
    if warning := refused_by_discord(url):
        say(warning)
        if not confirm("Use it anyway?", default=url == config.public_url):
            return False
    parts, same = urlsplit(url), url == config.public_url
    closed = config.canvas_host == THIS_COMPUTER
    proxied = confirm(
        "Does a reverse proxy on this computer answer there?",
        default=closed if same else parts.scheme == "https",
    )
    direct = parts.scheme == "http" and not (proxied or same)
    port = _port(answers, parts.port if direct else None)
    host = THIS_COMPUTER if proxied else EVERY_NETWORK if closed else config.canvas_host
    _save(answers, port, host, TUNNEL="no", PUBLIC_URL=url)
    say(f"Make {url} lead to port {port} of this computer. `{command('check')}` tests that it does.")
    return True


def _none(answers: Answers) -> bool:
    answers.save(TUNNEL="no", PUBLIC_URL="")
    say(f"There will be no Draw button. To add the canvas later, run `{command('setup')}`.")
    return True


def warn_if_moved(config: Config) -> None:
    """Warn if this computer's address has changed, as a laptop's does from one network to the next."""
    if _is_classroom(config) and config.public_url not in _addresses_here(config):
        say(
            f"Draw buttons lead to {config.public_url}, which is not this computer's address now. "
            f"Unless it is forwarded here, press Ctrl+C and run `{command('setup')}` to get the new one."
        )


def _addresses_here(config: Config) -> list[str]:
    return [f"http://{address}:{config.canvas_port}" for address in network.network_addresses()]


def _is_classroom(config: Config) -> bool:
    here = _addresses_here(config)
    # An address that is no longer this computer's is the usual reason to be asked again.
    moved = re.fullmatch(rf"http://(10|172|192)(\.\d+){{3}}:{config.canvas_port}", config.public_url or "")
    return config.canvas_host == EVERY_NETWORK and (config.public_url in here or moved is not None)


def _save(answers: Answers, port: int, host: str, **values: str) -> None:
    if port != answers.config.canvas_port:
        values["CANVAS_PORT"] = str(port)
    if host != answers.config.canvas_host:
        values["CANVAS_HOST"] = host
    answers.save(**values)


def _read_address(answer: str) -> str | None:
    if answer and "://" not in answer:
        answer = f"http://{answer}" if re.match(r"[\d.]+(:|/|$)|[^/]+:\d", answer) else f"https://{answer}"
    if answer.isprintable():  # an arrow key leaves its code in the answer
        with suppress(BadConfig):
            return parse_config({"PUBLIC_URL": answer}).public_url
    raise WrongAnswer("That is not a web address. One looks like https://draw.example.org")


def _port(answers: Answers, wanted: int | None = None) -> int:
    """Asks only if the port is taken."""
    config = answers.config
    port = wanted or config.canvas_port
    if network.is_free(port):
        return port
    if port == config.canvas_port and (config.tunnel or config.public_url) and not UNFINISHED.exists():
        say(f"Port {port}, which the canvas needs, is in use. That is fine if VisLang is running now.")
        offer = port
    else:
        say(f"Another program uses port {port}, so the canvas needs another number.")
        offer = next(filter(network.is_free, range(port + 1, 65536)), port)

    def read(answer: str) -> int:
        try:
            chosen = parse_config({"CANVAS_PORT": answer}).canvas_port
        except BadConfig:
            raise WrongAnswer("Type a number from 1 to 65535.") from None
        if chosen != offer and not network.is_free(chosen):
            raise WrongAnswer("That port is not free. Try another.")
        return chosen

    return ask("Port", read, str(offer))
