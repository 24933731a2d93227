"""The line at the top of the browser demo, which tells the visitor what to do next."""

from bot.demo.script import REMATCH_PAUSE, is_rematch
from bot.language import _, deferred, duration
from bot.rules.model.settings import GameMode
from bot.rules.model.state import Game
from bot.rules.model.views import Phase

# Translators: this file has the demo's hints, which name buttons in plain type.
_JOIN = deferred("Press Join to play the real bot, against scripted players.")
_SCRIPTED = deferred("The others cannot see a drawing, so their guesses are scripted. You can take any seat.")
_SEEING = deferred("The computers guess from the picture alone, through its noise, as you do.")


def hint(game: Game | None, user: int, *, scripted: bool) -> str:
    if game is None:
        return _("No game is running. Press Rematch if there is one, or type /game new.")
    if user in game.kicked:
        return _("This player was removed from the game. Take another seat to play on.")
    if not (game.is_here(user) or game.only_deals(user)):
        if not scripted:
            return _("You are not playing. Type /game join to take a seat.")
        if game.phase is not Phase.LOBBY:
            return _("You are watching. Type /game join to play, or take another seat.")
        if game.settings.mode is GameMode.PARTY:
            return f"{_JOIN} " + _("All draw at once: to take turns, first press Switch to tabletop.")
        return f"{_JOIN} " + _("You take turns: for all to draw at once, first press Switch to party.")
    if game.phase is Phase.LOBBY and not scripted:
        if game.settings.mode is GameMode.PARTY:
            return _(
                "Press Start to play the computers. All draw at once: to take turns, switch to tabletop."
            )
        return _(
            "Press Start to play the computers. You take turns: for all to draw at once, switch to party."
        )
    if game.phase is Phase.LOBBY and game.dealer.id == user:
        return _("You are the dealer. Press Start once the others have joined.")
    if game.phase is Phase.LOBBY and is_rematch(game):
        return _(
            "{dealer} waits {duration}, then starts. Press Leave if you are done.",
            dealer=game.dealer.name,
            duration=duration(REMATCH_PAUSE),
        )
    if game.halt:
        return _("The game stands still. Its last post says how to go on.")
    if game.settings.mode is GameMode.PARTY and game.phase is not Phase.LOBBY:
        return _at_a_party(game, user, scripted)
    if game.phase is Phase.HUDDLE and user in game.rounds[-1].senders:
        if not scripted:
            return _("Your group draws next. Press Take the pencil, in your DMs.")
        return _("Your group draws next. Talk it over in your DMs, then press Take the pencil.")
    if game.phase is Phase.DRAWING and game.rounds[-1].illustrator == user:
        return _("Your turn to draw! Your cards, and the Draw button, are in your DMs.")
    if game.phase is Phase.GUESSING and user in game.must_act:
        if _has_few_guesses(game, user):
            return _("Your turn to guess! Guesses are counted, so press Guess: typing does not count.")
        return _("Your turn to guess! Type what you see, in the channel.")
    return str(_SCRIPTED if scripted else _SEEING)


def _has_few_guesses(game: Game, user: int) -> bool:
    return any(user in round_.receivers and round_.guesses_left is not None for round_ in game.live)


def _at_a_party(game: Game, user: int, scripted: bool) -> str:
    if game.phase is Phase.SHOW:
        return _("The show is on in the channel. Deal now cuts it short.")
    if user in game.must_act and game.phase is Phase.DRAWING:
        return _("Everyone draws! Your cards are in your DMs. Draw opens one page for the whole party.")
    if user in game.must_act and _has_few_guesses(game, user):
        return _("Everyone guesses! Your sketch to guess is in your DMs: press Guess under it.")
    if user in game.must_act:
        return _("Everyone guesses! Your sketch to guess is in your DMs: type there what you see.")
    if game.phase is Phase.GUESSING and any(user in round_.senders for round_ in game.live):
        how = (
            _("They are scripted: the others cannot see it.")
            if scripted
            else _("A computer is looking at it.")
        )
        return _("My cards shows the guesses at your own sketch.") + f" {how}"
    return str(_SCRIPTED if scripted else _SEEING)
