"""Getting a report to someone who can decide on it."""

import logging
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.presenter import Decision, Place, Rejected, Report, Sent, TryLater, Undelivered
from bot.engine.services import Services
from bot.rules.model.cases import Case, Picture
from bot.rules.model.events import CHANNEL
from bot.rules.model.moderation_events import Reported
from bot.rules.model.state import Game
from bot.rules.modes import mode_of
from bot.rules.play import reports, review
from bot.store import sketches
from bot.store.database import Database, Statement

log = logging.getLogger(__name__)


class Dealer(NamedTuple):
    user: int
    picture: bytes | None
    """What they may see of the sketch."""
    seen: Statement | None = None
    """What to store before they are sent it."""


async def deliver(
    services: Services,
    place: Place,
    report: Report,
    nonce: str,
    *,
    dealer: Dealer | None = None,
    patient: bool = True,
) -> Sent | None:
    """Try the server's reports channel, then the dealer's DMs, and then the place's own channel.

    Everyone reads that last one, so there the report only calls for someone to review it. Returns None if
    nothing takes it. Raises `TryLater`, but for the reports channel only while `patient`.
    """
    send, channel = services.presenter.send_report, services.safeguards.of(place.guild).reports_channel
    if channel and channel != place.channel:
        try:
            return await send(place, report, f"{nonce}m", channel=channel)
        except Undelivered as error:
            if patient and isinstance(error, TryLater):
                raise
            log.warning("Server %s: its reports channel did not take a report (%s)", place.guild, error)
    if dealer:
        if dealer.seen:
            await services.db.write(dealer.seen)
        with suppress(Undelivered):
            return await send(place, replace(report, picture=dealer.picture), f"{nonce}d", user=dealer.user)
    with suppress(Rejected):
        return await send(place, replace(report, picture=None), nonce, channel=place.channel)
    return None


async def deliver_event(
    services: Services, game: Game, event: Reported, nonce: str, *, patient: bool
) -> Sent | None:
    """A report that has been decided meanwhile is not sent."""
    round_, report, user = game.round(event.round.key), report_of(game, event), game.dealer.id
    if report.decision:
        return None

    async def picture(viewer: int) -> bytes | None:
        return await picture_of(services.db, game, review.case(game, mode_of(game.settings), viewer, round_))

    decides = game.at_table(user) and user not in game.kicked and not reports.drew(game, user, round_)
    dealer = Dealer(user, await picture(user)) if decides else None
    report = replace(report, picture=await picture(CHANNEL), dealer=game.dealer if decides else None)
    return await deliver(services, Place.of(game), report, nonce, dealer=dealer, patient=patient)


def report_of(game: Game, event: Reported) -> Report:
    """The report as it stands, without its picture."""
    round_ = game.round(event.round.key)
    decision = Decision.TAKEN_DOWN if round_.taken_down else None if round_.holders else Decision.LET_THROUGH
    return Report(
        game.id,
        round_.key,
        event.by,
        event.round.illustrator,
        under=event.under,
        unrevealed=round_.turn in mode_of(game.settings).secret_turns(game),
        decision=decision,
    )


async def picture_of(db: Database, game: Game, case: Case) -> bytes | None:
    read = sketches.drawn if case.picture is Picture.DRAWN else sketches.received
    return await read(db, game.id, case.round.key) if case.picture else None
