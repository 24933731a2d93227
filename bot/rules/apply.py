"""The one way in which a game begins, and the one way in which it changes."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from bot.rules.model import actions
from bot.rules.model.cards import Message, Noise
from bot.rules.model.events import Event
from bot.rules.model.names import apart
from bot.rules.model.plans import Plan
from bot.rules.model.refusals import Reason, require
from bot.rules.model.round_state import only_people
from bot.rules.model.settings import GameMode
from bot.rules.model.state import Game, Player
from bot.rules.model.views import Hindrance, Person, Phase, Presence
from bot.rules.modes import (
    alone,
    mode_of,
    party_applause,
    party_deal,
    party_show,
    party_sides,
    practice,
    tabletop,
    visit,
    visit_withholding,
)
from bot.rules.play import (
    alarms,
    computer_seats,
    guesses,
    live_posts,
    outages,
    powers,
    presence,
    removals,
    reports,
    sketches,
    take_back,
    timers,
)
from bot.rules.play.move import Move

_Rules = dict[type[actions.Action], Callable[[Move, Any], None]]

_RULES: _Rules = {
    actions.Join: presence.join,
    actions.Leave: presence.leave,
    actions.Forget: presence.forget,
    actions.Start: powers.start,
    actions.SwitchMode: powers.switch_mode,
    actions.SwitchLanguage: powers.switch_language,
    actions.AddComputers: computer_seats.add,
    actions.RemoveComputer: computer_seats.remove,
    actions.Pause: powers.pause,
    actions.Resume: powers.resume,
    actions.Skip: powers.skip,
    actions.End: powers.end,
    actions.Kick: removals.kick,
    actions.TakeDown: removals.take_down,
    actions.Void: removals.void,
    actions.Report: reports.report,
    actions.LetThrough: reports.let_through,
    actions.Expel: removals.expel,
    actions.SendAway: presence.send_away,
    actions.LoseAccess: powers.lose_access,
    actions.LoseChannel: powers.lose_channel,
    actions.TakePencil: tabletop.take_pencil,
    actions.Talk: tabletop.talk,
    actions.Swap: party_deal.swap,
    actions.Steer: party_show.steer,
    actions.SideGuess: party_sides.guess,
    actions.NextSide: party_sides.put_away,
    actions.Applaud: party_applause.applaud,
    actions.SaveDraft: sketches.save_draft,
    actions.DrawOn: sketches.draw_on,
    actions.KeepSketch: sketches.keep,
    actions.SketchArrives: sketches.arrive,
    actions.SketchReady: sketches.ready,
    actions.SketchRefused: sketches.refused,
    actions.SketchTried: sketches.tried,
    actions.SketchLost: sketches.lost,
    actions.TakeBack: take_back.take_back,
    actions.Guess: guesses.guess,
    actions.Seal: guesses.seal,
    actions.GiveUp: guesses.give_up,
    actions.Count: guesses.count,
    actions.Withhold: guesses.withhold,
    actions.Repost: live_posts.repost,
    actions.TurnTimer: timers.turn_timer,
    actions.HandsHeld: live_posts.hands_held,
    actions.Outage: outages.outage,
    actions.ClockSetBack: outages.clock_set_back,
    actions.SwitchCanvas: timers.switch_canvas,
    actions.Tick: alarms.tick,
    actions.ComeBack: alone.come_back,
}
_OWN_RULES: dict[GameMode, _Rules] = {
    GameMode.VISIT: {
        actions.Receive: visit.receive,
        actions.Clap: visit.clap,
        actions.DealMyCards: visit.deal_my_cards,
        actions.Swap: visit.swap,
        actions.Report: visit_withholding.report,
        actions.Hold: visit_withholding.hold,
        actions.Withdraw: visit_withholding.withdraw,
        actions.ComeBack: visit.come_back,
        actions.DayEnds: visit.day_ends,
    },
    GameMode.PRACTICE: {actions.BeginRun: practice.begin_run, actions.NextCard: practice.next_card},
}
"""The actions that only one mode has, or that it takes in its own way."""

_UNTIL_CLEARED = (
    actions.Report,
    actions.LetThrough,
    actions.TakeDown,
    actions.Void,
    actions.Kick,
    actions.Expel,
    actions.Forget,
    actions.Withhold,
    actions.Hold,
    actions.Withdraw,
)
"""These are taken also when the game is over, since its album may be still to come."""


def apply(game: Game, action: actions.Action, now: float) -> tuple[Game, list[Event]]:
    """The game after an action that reached the bot at `now`, and what to tell. Raises `Refusal`."""
    require(game.phase is not Phase.OVER or isinstance(action, _UNTIL_CLEARED), Reason.GAME_OVER)
    move = Move(game, mode_of(game.settings), now)
    if isinstance(action, actions.Power):
        powers.check_power(game, action)
        _note_activity(move, action.by.id)
    elif isinstance(action, actions.Play):
        _note_activity(move, action.by)
    rule = _OWN_RULES.get(game.settings.mode, {}).get(type(action)) or _RULES[type(action)]
    rule(move, action)
    return move.game, move.events


def _note_activity(move: Move, user: int) -> None:
    """Whoever does anything is not on the way to being away."""
    if (player := move.game.player(user)) and player.lapses:
        move.set_player(user, lapses=())


def open_lobby(
    plan: Plan,
    *,
    id: str,
    guild: int,
    channel: int,
    opener: int,
    seed: int,
    messages: Sequence[Message],
    noise: Iterable[Noise],
    canvas: bool,
    now: float,
    doodles: Sequence[Message] = (),
    hindrance: Hindrance | None = None,
    offer: str | None = None,
) -> tuple[Game, list[Event]]:
    """`messages` is the MESSAGE deck, already shuffled, and `doodles` is for the plan's computers."""
    named: dict[int, Person] = {}
    for who in (plan.dealer, *plan.players):
        named[who.id] = apart(who, named.values())
    game = Game(
        id=id,
        guild=guild,
        channel=channel,
        seed=seed,
        settings=plan.settings,
        canvas=canvas,
        dealer=named[plan.dealer.id],
        opener=opener,
        players=tuple(Player(named[who.id]) for who in plan.players),
        messages=tuple(messages),
        noise=tuple(card for card in noise if card.key not in plan.settings.noise_off),
        first_sender=plan.first_sender,
        kicked=plan.kicked,
        hindrance=hindrance,
        offer=offer,
    )
    move = Move(game, mode_of(game.settings), now)
    if game.computers:
        computer_seats.set_doodles_aside(move, doodles)
    timers.wait_idle(move)
    live_posts.post(move)
    return move.game, move.events


def rematch(game: Game) -> Plan | None:
    """What the lobby after a finished game would open with."""
    stayed = (player.person.id for player in game.players if player.presence is not Presence.LEFT)
    seated = tuple(user for user in stayed if user not in game.kicked + game.forgotten)
    if not only_people(seated):
        # The deal passes on when its holder leaves, so the dealer is the last person who was there.
        if game.dealer.id in (*game.kicked, *game.forgotten):
            return None
        seated += (game.dealer.id,)
    players = tuple(player.person for player in game.players if player.person.id in seated)
    plan = Plan(game.dealer, players, game.settings, mode_of(game.settings).up_next(game), game.kicked)
    return plan.without(game.dealer.id) if game.dealer.id in game.kicked + game.forgotten else plan
