"""Two people with one name are told apart by a number: Sam, and Sam (2)."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from bot.rules.model.state import Game
from bot.rules.model.views import Person

_TAG = re.compile(r" \(\d\d?\)$")


def called(game: Game, who: Person) -> Person:
    """Give a person their name in this game. Anyone at the table keeps the name that they joined with."""
    if game.at_table(who.id):
        return game.person(who.id)
    onlookers = (sealed.by for round_ in game.rounds for sealed in round_.sealed)
    return apart(who, (game.dealer, *(player.person for player in game.players), *onlookers))


def apart(who: Person, others: Iterable[Person]) -> Person:
    """Add the lowest number that makes the name differ from the others, if one is needed."""
    if who.computer:
        return who
    taken = {_looks(other.name) for other in others if other.id != who.id and not other.computer}
    tags = (f" ({number})" if number > 1 else "" for number in count(1))
    tag = next(tag for tag in tags if _looks(who.own_name + tag) not in taken)
    return Person(who.id, who.own_name + tag, who.username, tag)


def tag_of(text: str) -> str:
    """The number at the end of a name, which has to stay when the name is shortened."""
    return found[0] if (found := _TAG.search(text)) else ""


def _looks(name: str) -> str:
    """Case, spaces and ornaments do not tell names apart, and pictures leave ornaments out."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold())) or name
