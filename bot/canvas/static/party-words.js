// What a party's page says. See words.js.

import { _, ngettext, pgettext } from "./language.js";

export const partyWords = {
  wave: (wave) => _("Wave {wave}", { wave }),
  waitingFor: (players) => _("Waiting for {players}.", { players }),
  waitingForMany: (count) => ngettext("Waiting for {count} player.", "Waiting for {count} players.", count),

  // Between the player's own moves
  paused: _("Paused"),
  halts: {
    "asked": _("This page moves on when the game does."),
    "too few": _("There are too few players. The game goes on when someone joins."),
    "no access": _("The bot cannot post in the channel. The dealer has been told."),
    "outage": _("This page moves on when the game does."),
    "no people": _("Only computers are left. The game goes on when someone joins."),
  },
  away: _("You are marked as away"),
  awayNote: _("You get no cards until you are back."),
  // Translators: a button for a player who was marked as away.
  rejoin: _("I’m back"),
  nextWave: _("You are in the next wave"),
  nextWaveNote: _("Stay on this page. The show comes first, and then your cards."),
  lost: {
    noSketch: () => [_("Nothing was sent"), _("The round ended without a sketch from you.")],
    takenDown: () => [_("Your sketch was taken down"), _("You get new cards in the next wave.")],
    void: () => [_("The round is void."), _("You get new cards in the next wave.")],
    receiverLeft: (name) => [_("{name} has left", { name }), _("Your sketch has no receiver. It is nobody’s miss.")],
  },

  // Once the sketch is sent
  sentTo: (name) => _("Sent to {name}!", { name }),
  sentNote: _("You can change it until the drawing ends."),
  uploadedNote: _("You sent this in Discord. It stays unless you draw a new one."),
  // Translators: a button that goes back to the sheet, to add to a sketch that is sent.
  drawOn: _("Draw on"),
  drawAnew: _("Draw a new one"),
  hiddenNote: _("You drew it with your eyes closed, so you see it when the drawing ends."),
  // Translators: a button that puts a notice away.
  dismiss: _("OK"),

  // Guessing
  whatIsIt: (name) => _("What did {name} draw?", { name }),
  findBoth: (name) => _("Find both in {name}’s sketch", { name }),
  toGuess: _("The sketch that you are to guess, as it is received."),
  // Translators: how long the message is.
  length: (count) => ngettext("{count} word", "{count} words", count),
  guessesLeft: (count) => ngettext("{count} guess left", "{count} guesses left", count),
  giveUp: _("Give up"),
  // Translators: the guess was nearly right.
  close: _("Close!"),
  solved: _("You got it!"),
  verdicts: {
    right: pgettext("a guess", "Right"),
    close: pgettext("a guess", "Nearly right"),
    wrong: pgettext("a guess", "Wrong"),
    pending: _("Sending…"),
  },

  // Watching
  ownGuess: {
    found: (name) => _("You got {name}’s sketch!", { name }),
    gaveUp: (name) => _("You gave up on {name}’s sketch.", { name }),
    noGuesses: (name) => _("You have no guesses left at {name}’s sketch.", { name }),
    noSketch: (name) => _("{name} sent no sketch, so you have nothing to guess.", { name }),
    takenDown: (name) => _("{name}’s sketch was taken down, so you have nothing to guess.", { name }),
    void: () => _("You have nothing to guess in this wave."),
    receiverLeft: () => _("You have nothing to guess in this wave."),
  },
  theirGuess: {
    open: (name) => _("{name} is guessing yours", { name }),
    found: (name) => _("{name} got it!", { name }),
    gaveUp: (name) => _("{name} gave up", { name }),
    noGuesses: (name) => _("{name} has no guesses left", { name }),
  },
  // Translators: a button with which the sender accepts a guess as right.
  count: _("Count it"),
  countAs: (message) => _("Count as “{message}”", { message }),
  // Translators: beside "Count it", for a guess made in a voice chat or in the room.
  saidAloud: _("Said it aloud?"),

  // Side guesses
  // Translators: a button for a guess at another player's sketch, once one's own guessing is done.
  sideGuess: _("Guess another sketch"),
  // Translators: above such a guess, which scores nothing.
  sideNote: _("Just for fun"),
  nextSide: pgettext("a button that brings another sketch to guess", "Next"),
};
