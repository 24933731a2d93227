"""Reads the owner's settings from the environment and `.env`, and saves them to `.env`."""

import codecs
import difflib
import io
import os
import re
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from dotenv import set_key
from dotenv.parser import parse_stream
from platformdirs import user_data_path

from bot.text import NotText, decode_text

ENV_FILE = Path(".env")
SETTINGS = (
    "DISCORD_TOKEN",
    "DATA_DIR",
    "TUNNEL",
    "PUBLIC_URL",
    "CANVAS_HOST",
    "CANVAS_PORT",
    "COMPUTERS",
    "MODEL_DIR",
)

_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_QUOTES = "\"'“”‘’"
_YES = ("yes", "y", "true", "on", "1", "enabled")
_NO = ("no", "n", "false", "off", "0", "disabled", "none")


class BadConfig(Exception):
    """The message tells the owner how to fix a setting. It never quotes a value, which could be the token."""


@dataclass(frozen=True)
class Config:
    token: str = field(default="", repr=False)
    data_dir: Path = field(default_factory=lambda: user_data_path("vislang", appauthor=False))
    public_url: str | None = None
    canvas_host: str = "127.0.0.1"
    canvas_port: int = 8080
    tunnel: bool = False
    """When this is on, `public_url` is ignored."""
    computers: bool | None = None
    """Whether to download the computer players' model. It is None until the owner has chosen."""
    own_model_dir: Path | None = None

    @property
    def database(self) -> Path:
        return self.data_dir / "vislang.db"

    @property
    def model_dir(self) -> Path:
        return self.own_model_dir or self.data_dir / "model"


def load_config(path: Path = ENV_FILE, environment: Mapping[str, str] = os.environ) -> Config:
    return parse_config(read_settings(path) | overrides(environment))


def overrides(environment: Mapping[str, str] = os.environ) -> dict[str, str]:
    return {name: environment[name] for name in SETTINGS if environment.get(name)}


def without_token() -> dict[str, str]:
    """Returns the environment without the token, for a child process."""
    return {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}


def parse_config(values: Mapping[str, str]) -> Config:
    given = {name: _unquoted(values.get(name, "")) for name in SETTINGS}
    default = Config()
    return Config(
        token=clean_token(given["DISCORD_TOKEN"]),
        data_dir=_folder("DATA_DIR", given["DATA_DIR"]) if given["DATA_DIR"] else default.data_dir,
        public_url=_address(given["PUBLIC_URL"]) if given["PUBLIC_URL"] else None,
        canvas_host=given["CANVAS_HOST"] or default.canvas_host,
        canvas_port=_port(given["CANVAS_PORT"]) if given["CANVAS_PORT"] else default.canvas_port,
        tunnel=_switch("TUNNEL", given["TUNNEL"]) if given["TUNNEL"] else default.tunnel,
        computers=_switch("COMPUTERS", given["COMPUTERS"]) if given["COMPUTERS"] else None,
        own_model_dir=_folder("MODEL_DIR", given["MODEL_DIR"]) if given["MODEL_DIR"] else None,
    )


def refused_by_discord(url: str) -> str | None:
    """Returns a warning if Discord would refuse a link button with this address."""
    if "." in (urlsplit(url).hostname or "").strip("."):
        return None
    return (
        "Discord refuses a link whose host has no dot in it, so PUBLIC_URL cannot be a Draw button. "
        "Use a full name or an IPv4 address, such as http://192.168.1.20:8080."
    )


def yes_or_no(text: str) -> bool | None:
    word = text.strip().casefold()
    return True if word in _YES else False if word in _NO else None


def clean_token(pasted: str) -> str:
    token = _unquoted(re.sub(r"(?i)^bot\s+", "", _unquoted(pasted)))
    if not re.fullmatch(r"[!-~]*", token):
        raise BadConfig(
            "DISCORD_TOKEN has spaces or odd characters in it. Copy the token again and paste it whole."
        )
    return token


def save_settings(values: Mapping[str, str], path: Path = ENV_FILE) -> None:
    """Saves all of the values or none, in a UTF-8 file that only its owner can read. Other lines are kept."""
    text, _encoding = _read(path)
    keys = [line.key for line in parse_stream(io.StringIO(text)) if line.key]
    path = path.resolve()
    handle, scratch = tempfile.mkstemp(dir=path.parent, prefix=path.name)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
        for name, value in values.items():
            for spelling in {key for key in keys if key.upper() == name} or {name}:
                set_key(scratch, spelling, value, quote_mode="never")
        Path(scratch).replace(path)
    finally:
        Path(scratch).unlink(missing_ok=True)


def read_settings(path: Path = ENV_FILE) -> dict[str, str]:
    """Returns the settings that have a value. A backslash or a dollar sign is kept as it was typed."""
    text, encoding = _read(path)
    # Between quotes, dotenv would read the \n of C:\new as a newline.
    text = re.sub(r"""=[ \t]*(["']).*\1""", lambda quoted: quoted[0].replace("\\", "\\\\"), text)
    # An empty line from .env.example must not undo a setting that stands above it.
    values = {name: value for name, value in _assignments(text, path) if value}
    # A code page is only a guess, and one wrong letter would start the bot on an empty folder.
    for name in () if encoding.startswith("utf") else ("DATA_DIR", "MODEL_DIR"):
        if not (folder := _unquoted(values.get(name, ""))).isascii() and not _folder(name, folder).exists():
            raise BadConfig(f"The letters of {name} cannot be read for certain. Save {path} as UTF-8.")
    return values


def _assignments(text: str, path: Path) -> Iterator[tuple[str, str | None]]:
    """`dotenv_values` would skip a line that it cannot read, and the bot would start without that setting."""
    for key, value, (line, start), error in parse_stream(io.StringIO(text)):
        number, name = start + line.rstrip().count("\n"), (key or "").upper()
        where = f"Line {number} of {path}"
        if error or name.startswith('"') or (name and value is None):
            raise BadConfig(f"{where} is not of the form NAME=value. See .env.example.")
        if name not in SETTINGS and (meant := difflib.get_close_matches(name, SETTINGS, 1, 0.85)):
            raise BadConfig(f"{where} sets {name}, which is no setting. Did you mean {meant[0]}?")
        yield name, value


def _read(path: Path) -> tuple[str, str]:
    """Returns the text of the file and its encoding."""
    notepads = path.with_name(f"{path.name}.txt")
    try:
        data = (notepads if notepads.exists() and not path.exists() else path).read_bytes()
        # PowerShell's >> appends UTF-16 to a file of any encoding, which leaves a zero after each letter.
        text, encoding = decode_text(data if data[:2] in _UTF_16_MARKS else data.replace(b"\0", b""))
    except FileNotFoundError:
        return "", "utf-8"
    except OSError as error:
        raise BadConfig(f"{path} cannot be read ({error.strerror}). Let this user read it.") from error
    except NotText:
        raise BadConfig(f"{path} is not a text file. Save it as plain text. See .env.example.") from None
    return re.sub(r"\r\n?", "\n", text).replace("\u200b", ""), encoding


def _unquoted(value: str) -> str:
    return value.strip().strip(_QUOTES).strip()


def _folder(name: str, value: str) -> Path:
    try:
        return Path(value).expanduser()
    except RuntimeError:
        raise BadConfig(f"{name} names a home folder that does not exist. Give its full path.") from None


def _address(value: str) -> str:
    try:
        url = urlsplit(value)
        good = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        good = False
    if not good or re.search(r"[\s?#]", value) or len(value) > 300:
        raise BadConfig(
            "PUBLIC_URL must be a web address such as https://draw.example.org, or be left empty."
        )
    return value.rstrip("/")


def _switch(name: str, value: str) -> bool:
    if (answer := yes_or_no(value)) is None:
        raise BadConfig(f"{name} must be yes or no.")
    return answer


def _port(value: str) -> int:
    if not (value.isascii() and value.isdigit() and len(value) <= 5 and 0 < int(value) < 65536):
        raise BadConfig("CANVAS_PORT must be a number from 1 to 65535.")
    return int(value)
