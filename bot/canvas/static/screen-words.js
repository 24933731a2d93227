// What the big screen and the dealer's desk say. See words.js.

import { _ } from "./language.js";

export const screenWords = {
  reconnecting: _("Reconnecting…"),
  // Translators: /game screen is a command, and stays as it is.
  newLink: _("Type /game screen in Discord for a new link."),
  endings: {
    unreachable: _("Reaching the bot…"),
    noLink: _("Big screen"),
    dead: _("This link no longer works"),
    noSeat: _("This link no longer works"),
    gameOver: _("The game is over"),
    outOfDate: _("This page is out of date"),
    tooManyPages: _("This link is open on too many screens"),
  },

  dealing: (dealer) => _("{dealer} is dealing a game of VisLang.", { dealer }),
  // Translators: Join is the lobby's button, and /game join is a command, which stays as it is.
  howToJoin: _("To play, press Join in Discord, or type /game join."),
  seats: (taken, seats) => _("Seats, {taken} of {seats}", { taken, seats }),
  nobodyYet: _("Nobody yet."),

  stages: { drawing: _("Everyone draws!"), guessing: _("Everyone guesses!") },
  noise: _("NOISE"),
  receiver: _("RECEIVER"),
  turn: (turn) => _("Turn {turn}", { turn }),
  round: (turn, round) => _("Turn {turn} · Round {round}", { turn, round }),
  huddle: (players) => _("In the huddle: {players}", { players }),
  drawing: ({ artist, receivers }) => _("{artist} is drawing for {receivers}.", { artist, receivers }),
  adding: ({ artist, receivers }) => _("{artist} is adding a second message to the sketch, for {receivers}.", { artist, receivers }),
  guessing: ({ artist, receivers }) => _("{receivers}, what did {artist} draw?", { artist, receivers }),
  glimpsed: _("The glimpse is over: guess from memory."),
  oneOfTwo: _("That is one of the two. Now the other!"),

  scores: _("Feedback score card"),
  finalScores: _("Final scores"),
  awards: _("Awards"),
  whatTheNoiseDid: _("What the noise did"),
  gotThrough: (through, sent) => _("Got through: {through} of {sent}", { through, sent }),
  rematchOpen: _("A rematch is open"),

  // The desk
  desk: _("All sheets"),
  onlyForYou: _("This page is for you alone, so keep it off the projector. A sheet that you take down reaches nobody, and its cards are dead."),
  noSheetsYet: _("The sheets appear here once the drawing begins."),
  takeDown: _("Take down"),
  takenDown: _("Taken down"),
  reported: _("Reported"),
  nothingSent: _("Nothing was sent"),
};
