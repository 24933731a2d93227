"""Two people with one name."""

import json

import pytest

from bot.rules.apply import rematch
from bot.rules.model import actions, events
from bot.rules.model.computers import COMPUTERS
from bot.rules.model.names import apart
from bot.rules.model.plans import Plan
from bot.rules.model.settings import Settings
from bot.rules.model.views import Person
from bot.rules.play.record import record
from tests.rules.table import Table


def sam(user, name="Sam"):
    return Person(user, name, f"user{user}")


def lobby(*names, dealer=1):
    players = tuple(sam(user, name) for user, name in enumerate(names, 1))
    return Table(plan=Plan(sam(dealer), players, Settings(dealer_plays=dealer == 1)))


def names(table):
    return [player.person.name for player in table.game.players]


@pytest.mark.parametrize(
    ("name", "called"),
    [
        ("Sam", "Sam (3)"),
        ("sam!", "sam! (3)"),
        ("🔥 Sam", "🔥 Sam (3)"),
        ("Sam (2)", "Sam (2) (2)"),
        ("Pam", "Pam"),
    ],
)
def test_whoever_joins_with_a_name_that_looks_like_anothers_gets_a_number(name, called):
    table = lobby("Sam", "Sam")
    table.do(actions.Join(sam(3, name)))
    assert names(table) == ["Sam", "Sam (2)", called]


def test_a_dealer_who_only_deals_has_a_name_too_and_a_computers_has_its_mark():
    assert names(lobby("Sam", dealer=9)) == ["Sam (2)"]
    assert apart(sam(1, "Pixel"), COMPUTERS).name == "Pixel"


def test_a_number_is_kept_on_coming_back_and_is_in_the_record():
    table = lobby("Sam", "Sam", "Sam", "Ann")
    table.power(actions.Start)
    table.leave(2)
    table.do(actions.Join(sam(2)))
    assert list(json.loads(record(table.game))["names"].values()) == ["Sam", "Sam (2)", "Sam (3)", "Ann"]


def test_a_rematch_drops_a_number_that_is_not_needed():
    table = lobby("Sam", "Sam", "Bo", "Ann")
    table.power(actions.Start)
    table.leave(1)
    assert names(Table(plan=rematch(table.game))) == ["Sam", "Bo", "Ann"]


def test_onlookers_without_a_seat_are_told_apart_too():
    table = lobby("Sam", "Bo", "Ann")
    table.power(actions.Start)
    table.draw()
    for user in (8, 9):
        table.play(actions.Seal, user, sam(user), "cat")
    table.name_all()
    (told,) = table.last(events.RoundEnded).story.rounds
    assert [sealed.by.name for sealed in told.sealed] == ["Sam (2)", "Sam (3)"]
