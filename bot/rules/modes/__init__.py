"""The modes, each of which decides who draws when."""

from bot.rules.model.settings import GameMode, Settings
from bot.rules.modes import party, practice, tabletop, visit
from bot.rules.play.move import Mode

_MODES: dict[GameMode, Mode] = {
    GameMode.TABLETOP: tabletop,
    GameMode.PARTY: party,
    GameMode.VISIT: visit,
    GameMode.PRACTICE: practice,
}


def mode_of(settings: Settings) -> Mode:
    return _MODES[settings.mode]
