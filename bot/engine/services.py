"""What every part of the engine works with."""

from dataclasses import dataclass

from bot.engine.chores import Chores
from bot.engine.clock import Clock
from bot.engine.presenter import Presenter
from bot.engine.studio import Studio
from bot.store.database import Database


@dataclass(frozen=True)
class Services:
    db: Database
    clock: Clock
    chores: Chores
    studio: Studio
    presenter: Presenter
