"""Finds a time zone by a city or a country, in English or in the current language."""

import unicodedata
from functools import cache
from typing import NamedTuple
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location

from bot.language.catalogue import ENGLISH, current

UTC = "UTC"

# Large cities that have no zone named after them, and what people call a zone. These zones are offered first.
_ALSO_CALLED = {
    UTC: "GMT",
    "America/New_York": "Eastern,ET,EST,EDT,Washington,Boston,Philadelphia,Atlanta,Miami,NYC",
    "America/Chicago": "Central,CT,CDT,Houston,Dallas,Austin,Minneapolis",
    "America/Denver": "Mountain,MT,MST,MDT,Salt Lake City",
    "America/Los_Angeles": "Pacific,PT,PST,PDT,San Francisco,Seattle,San Diego,Portland,Las Vegas,California",
    "America/Toronto": "Montreal,Ottawa,Quebec",
    "America/Mexico_City": "Guadalajara",
    "America/Sao_Paulo": "Rio de Janeiro,Brasília,Belo Horizonte",
    "Europe/London": "UK,England,Scotland,Wales,Manchester,Birmingham,Edinburgh,Glasgow",
    "Europe/Berlin": "CET,CEST,Germany,Deutschland,Munich,München,Hamburg,Cologne,Köln,Frankfurt",
    "Europe/Paris": "Lyon,Marseille",
    "Europe/Madrid": "Barcelona,Valencia,Sevilla",
    "Europe/Rome": "Milan,Milano,Naples,Napoli",
    "Europe/Warsaw": "Kraków",
    "Europe/Istanbul": "Ankara",
    "Europe/Moscow": "Saint Petersburg,St Petersburg,Санкт-Петербург",
    "Asia/Kolkata": "Delhi,New Delhi,Mumbai,Bengaluru,Bangalore,Chennai,Hyderabad",
    "Asia/Shanghai": "Beijing,Shenzhen,Guangzhou,北京",
    "Asia/Tokyo": "JST,Osaka,Kyoto,大阪",
    "Asia/Seoul": "KST,Busan",
    "Australia/Sydney": "AEST,Canberra",
}


class Zone(NamedTuple):
    key: str
    """As `zoneinfo` knows it."""
    label: str
    names: tuple[str, ...]


def city(key: str) -> str:
    return _city(key, current().locale)


def matching(typed: str) -> list[Zone]:
    """A whole name comes before the start of one, and that before the start of a later word."""
    wanted = _folded(typed)

    def rank(zone: Zone) -> int:
        return min(
            0 if name == wanted else 1 if name.startswith(wanted) else 2 if f" {wanted}" in name else 3
            for name in zone.names
        )

    return sorted((zone for zone in _zones(current().locale) if rank(zone) < 3), key=rank)


def named(typed: str) -> str | None:
    """The key of the one zone with this name. A country with several zones names none."""
    wanted = _folded(typed)
    keys = [zone.key for zone in _zones(current().locale) if wanted in zone.names]
    if len(keys) > 1:  # Germany has a second zone for one village, and so has a name of its own above.
        keys = [key for key in keys if wanted in map(_folded, _ALSO_CALLED.get(key, "").split(","))]
    return keys[0] if len(keys) == 1 else None


@cache
def _zones(locale: Locale) -> list[Zone]:
    countries, known = get_global("zone_territories"), available_timezones()
    aliases: dict[str, list[str]] = {}
    for alias, key in get_global("zone_aliases").items():
        if "/" in alias:  # A bare "EST" is a zone without summer time, which nobody means.
            aliases.setdefault(key, []).append(alias)
    places = sorted(key for key in countries if key in known and not key.startswith("Etc/") and "/" in key)
    zones = []
    for key in dict.fromkeys([*_ALSO_CALLED, *places]):
        both, country = (locale, ENGLISH.locale), countries.get(key)
        label = ", ".join(filter(None, (_city(key, locale), locale.territories.get(country))))
        names = [key, label, *aliases.get(key, ()), *_ALSO_CALLED.get(key, "").split(",")]
        names += [_city(key, each) for each in both] + [each.territories.get(country, "") for each in both]
        zones.append(Zone(key, label, tuple(filter(None, map(_folded, names)))))
    return zones


def _city(key: str, locale: Locale) -> str:
    return key if key == UTC else get_timezone_location(key, locale, return_city=True)


def _folded(name: str) -> str:
    """Without case, accents or punctuation."""
    letters = (each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    return " ".join("".join(each if each.isalnum() else " " for each in letters).casefold().split())
