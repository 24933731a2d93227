"""Shared rules and engine code read a mode's traits or call it. They never ask which mode is being played."""

import ast
from pathlib import Path

import pytest

import bot
from bot.rules.model.settings import GameMode
from bot.rules.model.traits import TRAITS

BOT = Path(bot.__file__).parent
SHARED = ("rules/play", "rules/model", "engine")


def conditions(node):
    match node:
        case ast.If() | ast.IfExp() | ast.While() | ast.Assert():
            return [node.test]
        case ast.BoolOp() | ast.Compare() | ast.UnaryOp(op=ast.Not()):
            return [node]
        case ast.Match():
            return [node.subject]
        case ast.comprehension():
            return node.ifs
        case ast.Call(func=ast.Name(id="bool" | "require" | "any" | "all")):
            return node.args[:1]
    return []


def names_a_mode(node):
    match node:
        case ast.Attribute(attr="party" | "wave") | ast.Attribute(value=ast.Name(id="GameMode")):
            return True
    return False


def lines_that_ask(source):
    asked = (condition for node in ast.walk(ast.parse(source)) for condition in conditions(node))
    return sorted({node.lineno for condition in asked for node in ast.walk(condition) if names_a_mode(node)})


@pytest.mark.parametrize("folder", SHARED)
def test_shared_code_never_asks_for_the_mode(folder):
    asking = {path: lines_that_ask(path.read_text("utf-8")) for path in (BOT / folder).rglob("*.py")}
    assert asking
    assert {path: lines for path, lines in asking.items() if lines} == {}


@pytest.mark.parametrize(
    "source",
    [
        "if round_.wave: pass",
        "private = bool(round_.wave)",
        "cycle = game.party.wave or game.turn",
        "seats = 40 if settings.mode is GameMode.PARTY else 20",
        "require(not round_.wave, reason)",
    ],
)
def test_asking_is_noticed(source):
    assert lines_that_ask(source) == [1]


def test_every_mode_has_its_traits():
    assert set(TRAITS) == set(GameMode)
