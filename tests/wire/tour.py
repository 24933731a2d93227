"""Using the bot's commands and controls one by one, and keeping track of which."""

from cogs.ui.controls import Press, Verb
from tests.wire.players import scribble
from tests.wire.reading import presses
from tests.wire.scenes import MANAGER
from tests.wire.standin import Callback
from tests.wire.standin.driver import TEXT_INPUT
from tests.wire.standin.world import walk

WORDS = ", ".join(f"word {letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
PARTY_VERBS = {Verb.MODE, Verb.SWAP, Verb.NEXT, Verb.COUNT_FOR, Verb.TAKE_DOWN_MENU, Verb.TAKE_DOWN_PICK}
PARTY_VERBS |= {Verb.STEER, Verb.APPLAUD, Verb.APPLAUD_PICK, Verb.SIDE, Verb.SIDE_GUESS}
"""The party's tour presses these."""
REVIEW_VERBS = {Verb.REPORT, Verb.REPORT_PICK, Verb.REPORT_SURE, Verb.LOOK, Verb.LET_THROUGH, Verb.UPHOLD}
REVIEW_VERBS |= {Verb.KICK, Verb.VOID, Verb.VOID_PICK, Verb.ALBUM_DOWN}
"""The tour of a report presses these."""
DAILY_VERBS = {verb for verb in Verb if verb.name.startswith(("VISIT_", "DAY_", "DAILY_"))}
DAILY_VERBS |= {Verb.OPEN_DAILY, Verb.PLAY, Verb.SHARE}
DAILY_COMMANDS = {"daily", "settings daily", "settings close-daily"}
"""The daily's tour uses these."""
COMPUTER_VERBS = {Verb.ADD_COMPUTER, Verb.REMOVE_COMPUTER, Verb.FILL_SEATS}
"""The computers' tour presses these, and the tabletop's all the others."""


class Tour:
    def __init__(self, wire, channel):
        self.wire, self.channel = wire, channel
        self.commands, self.verbs = set(), set()

    async def command(self, user, name, /, **options):
        self.commands.add(name)
        return await self._answer(self.wire.command(user, self.channel, name, options, permissions=MANAGER))

    async def press(self, user, post, verb):
        self.verbs.add(verb)
        control = post.control(presses(post)[verb].custom_id)
        values = [option["value"] for option in control.get("options", ())[:1]]
        return await self._answer(
            self.wire.choose(user, post, control["custom_id"], *values, permissions=MANAGER)
        )

    async def press_for(self, user, post, verb, following):
        """For a press that is acknowledged first, and then edits its post to have the `following` verb."""
        await self.press(user, post, verb)
        await self.wire.wait_for(lambda: following in presses(post.current))
        return post.current

    async def _answer(self, interaction):
        callback = await interaction.acknowledged()
        if callback is Callback.MODAL:
            modal = await interaction.modal()
            verb = Press.parse(modal["custom_id"]).verb
            self.verbs.add(verb)
            fields = [part for part in walk(modal["components"]) if "custom_id" in part]
            text, files = (WORDS, []) if verb is Verb.ADD_DECK else ("qxz", [scribble()])
            values = [text if field["type"] == TEXT_INPUT else files for field in fields]
            interaction = await self.wire.submit(interaction, *values, permissions=MANAGER)
        return None if callback is Callback.DEFER_UPDATE else (await interaction.response()).snapshot()
