"""The slash commands of 0.1.0 keep working, and so do the buttons that it posted."""

from cogs.ui.controls import Verb

COMMANDS = """
/game new [mode] [pace] [packs] [difficulty] [cards_to_win] [minutes] [dealer_plays]
    [computers] [language] [card_language]
/game join
/game leave
/game start
/game board
/game pause
/game resume
/game skip
/game kick player
/game end
/hand
/sketch picture
/guess text
/scoreboard
/rules
/practice [noise]
/deck add name [file] [words] [replace] [language] [exact]
/deck edit name [language] [exact]
/deck list
/deck show name
/deck export name
/deck remove name
/settings show
/settings defaults [mode] [pace] [packs] [difficulty] [cards_to_win] [minutes] [dealer_plays]
    [language] [card_language]
/settings noise card dealt
/settings counting allowed
/settings reset
/stats [player]
/leaderboard
/privacy show
/privacy export
/privacy forget
"""
VERBS = """
join leave leave-sure start resume end rematch rules hand pencil talk upload pick-picture pick-talk guess
give-up count count-typed count-spoken take-down take-down-sure practice add-deck forget mode swap next
count-for take-down-menu take-down-pick new add-computer remove-computer fill-seats language
"""


async def test_every_command_keeps_its_options_and_requires_no_new_one(discord):
    today = {command.qualified_name: command for command in discord.bot.tree.walk_commands()}
    for usage in COMMANDS.split("/")[1:]:
        words = usage.split()
        length = 2 if " ".join(words[:2]) in today else 1
        command, options = today[" ".join(words[:length])], set(words[length:])
        assert {each.name for each in command.parameters} >= {option.strip("[]") for option in options}
        assert {each.name for each in command.parameters if each.required} <= options


def test_every_button_keeps_its_verb():
    assert set(VERBS.split()) <= set(Verb)
