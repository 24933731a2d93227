"""What is kept of a game for a few days after its album, so that its result can still be corrected."""

from bot.rules.model.mode_state import Party
from bot.rules.model.round_state import Round
from bot.rules.model.state import Game


def remains(game: Game) -> Game:
    """Who played which card with what outcome. It names the fields to keep, so nothing typed slips in."""
    return Game(
        id=game.id,
        guild=game.guild,
        channel=game.channel,
        seed=0,
        settings=game.settings,
        canvas=False,
        dealer=game.dealer,
        opener=game.opener,
        players=game.players,
        messages=(),
        noise=(),
        phase=game.phase,
        rounds=tuple(_round(round_) for round_ in game.rounds),
        places=game.places,
        kicked=game.kicked,
        forgotten=game.forgotten,
        party=Party(wave=game.party.wave),
    )


def _round(round_: Round) -> Round:
    return Round(
        turn=round_.turn,
        number=round_.number,
        senders=round_.senders,
        messages=round_.messages,
        noise=round_.noise,
        card=round_.card,
        finders=round_.finders,
        illustrator=round_.illustrator,
        receivers=round_.receivers,
        sent=round_.sent,
        taken_down=round_.taken_down,
        holders=(0,) if round_.holders else (),  # that it was held, but not by whom
        outcome=round_.outcome,
        cut_short=round_.cut_short,
        ended=round_.ended,
        wave=round_.wave,
        fresh_paper=round_.fresh_paper,
        void=round_.void,
    )
