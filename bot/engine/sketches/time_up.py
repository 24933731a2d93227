"""What is saved on the canvas is sent when its timer ends, also if the dealer ends it early."""

import logging
from contextlib import suppress

from bot.art.intake import UnusableSketch
from bot.engine.drawings import stored_drawing
from bot.engine.sketches import arrivals
from bot.engine.table import Table
from bot.rules.apply import apply
from bot.rules.model import actions
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.state import Game
from bot.rules.model.views import Phase
from bot.rules.play import deadlines
from bot.store.drafts import DraftKey

log = logging.getLogger(__name__)


async def send_if_due(table: Table) -> None:
    expiry = deadlines.expiry(table.game)
    if table.game.phase is Phase.DRAWING and expiry is not None and table.now() >= expiry:
        with suppress(Refusal):
            await _send_all(table)


async def skip(table: Table, action: actions.Skip) -> bool:
    """End the timer now, and say whether that sent a drawing instead. Raises `Refusal`.

    It waits for a picture that is being taken in, which can take longer than Discord waits for an answer.
    """
    asked, clock = table.game, table.services.clock
    apply(asked, action, table.now())  # a skip that is refused must send nothing
    drafts_tried = False
    while _waits_for(game := table.game) == _waits_for(asked):
        arrived = max((arrival.at for round_ in game.live for arrival in round_.pending), default=0)
        if clock.now() < (latest := arrived + deadlines.INTAKE_WAIT):
            await table.next_change(latest)
        elif game.phase is Phase.DRAWING and not drafts_tried:
            drafts_tried = True
            await _send_all(table)
        elif await table.act_if_unchanged(game, action):
            return False
    # The wait has ended in another way, and whoever is up next must not be skipped for it.
    sent = any(game.round(round_.key).sent for round_ in asked.live)
    require(asked.phase is Phase.DRAWING and sent, Reason.ROUND_OVER)
    return True


async def _send_all(table: Table) -> None:
    """All arrive before any is taken in, so that none finds the drawing over. Raises `Refusal`.

    The timer waits for each one that has arrived, so each is taken in, whatever becomes of the others.
    """
    await table.services.db.flush()
    game, taking_in = table.game, []
    refusals: list[Refusal] = []
    assert game.timer is not None
    # No id of Discord's is negative, and one draft is tried for each deadline.
    number = -round(1000 * (game.timer.deadline or table.now()))
    for round_ in game.live:
        picture = await stored_drawing(table.services.db, DraftKey(game.id, round_.key))
        if picture and round_.illustrator is not None and table.game.round(round_.key).canvas_goes:
            arrived = actions.SketchArrives(number, by=round_.illustrator, round=round_.key)
            try:
                await table.act(arrived)
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                taking_in.append((arrived, picture))
    for arrived, picture in taking_in:
        try:
            with suppress(UnusableSketch):
                await arrivals.take_in(table, arrived, picture)
        except Refusal as refusal:
            refusals.append(refusal)
        except Exception:
            log.exception("Unexpected failure in %s", arrivals.task_name(table))
    for each in refusals:
        if each.reason in (Reason.NOT_SAVED, Reason.PAUSED):
            raise each


def _waits_for(game: Game) -> object:
    return game.phase, len(game.rounds), game.rounds[-1].illustrator
