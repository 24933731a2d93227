"""The manual stays in step with the code."""

import argparse
import re
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest
from discord import app_commands

from bot import cli
from bot.config import SETTINGS
from bot.decks.packs import built_in_packs
from bot.demo.offline import offline_discord
from bot.rules.model.cards import Receiver

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text("utf-8")


def documented(prefix):
    return sorted(re.findall(rf"(?m)^\| `({prefix}[^`]*)`", page("docs/commands.md")))


async def test_the_reference_lists_every_slash_command_with_its_options(tmp_path):
    async with offline_discord(tmp_path) as discord:
        commands = [c for c in discord.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    assert documented("/") == sorted(
        " ".join([f"/{c.qualified_name}", *(p.name if p.required else f"[{p.name}]" for p in c.parameters)])
        for c in commands
    )


def test_the_reference_lists_every_command_line_option():
    def usages(parser):
        words = [parser.prog]
        for action in parser._actions[1:]:
            if isinstance(action, argparse._SubParsersAction):
                for command in action.choices.values():
                    yield from usages(command)
            else:
                words.append(f"[{action.option_strings[0]}]" if action.option_strings else action.metavar)
        yield " ".join(words)

    assert documented("vislang") == sorted(usages(cli.parser()))


def test_the_example_env_file_explains_every_setting():
    assert tuple(re.findall(r"(?m)^(\w+)=", page(".env.example"))) == SETTINGS


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_files_and_modules_that_a_page_names_exist(path):
    text = page(path)
    files = re.findall(r"`((?:bot|cogs|data|deploy|tests)/[\w./-]*)`", text)
    modules = re.findall(r"`python -m ([\w.]+)", text)
    examples = re.compile(r"/(CODE|nl)\.")
    assert [name for name in files if not (ROOT / name).exists() and not examples.search(name)] == []
    assert [name for name in modules if not find_spec(name)] == []


def test_the_manual_states_the_version_of_the_database():
    latest = max(int(file.name[:3]) for file in (ROOT / "bot/store/migrations").glob("*.sql"))
    assert f"The database is at version {latest} " in page("docs/architecture.md")


def test_every_dependency_has_its_reason():
    for requirement in tomllib.loads(page("pyproject.toml"))["project"]["dependencies"]:
        assert re.match(r"[\w.-]+", requirement)[0] in page("docs/architecture.md").casefold()


def test_the_manual_names_the_packs_and_receiver_cards_that_ship():
    packs = built_in_packs()
    assert f"{sum(map(len, packs.values())):,} cards in {len(packs)} packs" in page("docs/decks.md")
    assert all(pack in page("docs/decks.md") for pack in packs)
    assert all(card.label in page("docs/how-to-play.md") for card in Receiver)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)#?([^)"]*)', page(path)):
        assert (path.parent / target).exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", page(path.parent / target))
            assert anchor in [heading.casefold().replace(" ", "-") for heading in headings]
