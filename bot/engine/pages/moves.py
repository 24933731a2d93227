"""A page's requests, as a player's moves in a game."""

from bot.engine.pages import protocol
from bot.engine.participant import Participant
from bot.rules.model import actions


async def play(player: Participant, move: protocol.Request) -> bool:
    """Whether it was a guess that left nothing to find."""
    who = player.who
    match move:
        case protocol.Guess():
            judged = await player.guess(move.id, move.text, move.round)
            return judged is not None and not judged.more_to_find
        case protocol.GiveUp():
            await player.give_up(move.round)
        case protocol.Count(guess=str(guess)):
            await player.act(actions.Count(move.message, int(guess), by=who.id, round=move.round))
        case protocol.Count():
            speaker = player.counting(move.round).hand.round.receivers[0].id
            await player.act(actions.Count(move.message, speaker=speaker, by=who.id, round=move.round))
        case protocol.Swap():
            await player.act(actions.Swap(by=who.id, round=move.round))
        case protocol.Report():
            await player.report(move.round)
        case protocol.TakeDown():
            await player.act(actions.TakeDown(move.round, unsent_too=True, by=who))
        case protocol.Start():
            await player.act(actions.Start(by=who))
        case protocol.Rejoin():
            await player.act(actions.Join(who))
        case protocol.SideGuess():
            return not (await player.side_guess(move.id, move.text, move.round)).more_to_find
        case protocol.NextSide():
            await player.act(actions.NextSide(by=who.id, round=move.round))
        case protocol.Applaud():
            await player.applaud(move.round, None if move.guess is None else int(move.guess))
        case protocol.Steer():
            await player.steer(actions.Steer(move.wave, move.control, move.at, by=who))
        case protocol.EndShow():
            await player.act(actions.Skip(move.wave, by=who))
    return False
