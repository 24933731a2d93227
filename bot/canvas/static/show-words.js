// What the show, the album and the last screen say. See words.js.

import { _, listed, ngettext, pgettext } from "./language.js";

const NAMES_SHOWN = 3;

export const showWords = {
  // A turn, as it is told
  way: ({ sender, receiver }) => _("{sender} drew for {receiver}", { sender, receiver }),
  wayInRound: ({ number, sender, receiver }) =>
    _("Round {number} · {sender} drew for {receiver}", { number, sender, receiver }),
  // Translators: round 2 is drawn onto the sketch that this player missed.
  added: (name) => _("{name} added a second message to the sketch.", { name }),
  yours: pgettext("a turn in which the player drew", "Yours"),
  forYou: pgettext("a turn in which the player guessed", "For you"),
  asDrawn: _("As drawn"),
  asReceived: _("As received"),
  results: {
    received: ({ receiver: name }) => _("{name} got it!", { name }),
    missed: ({ receiver: name }) => _("{name} missed it", { name }),
    half: ({ receiver: name }) => _("{name} got one of the two", { name }),
    unsent: ({ sender: name }) => _("{name} sent no sketch", { name }),
    cutShort: () => _("The round was cut short"),
  },
  counted: (name, guess) => _("{name} counted “{guess}”.", { name, guess }),
  alsoFound(names) {
    const players = listed(names, "long");
    if (names.length <= NAMES_SHOWN) return _("Also found by {players}.", { players });
    return ngettext("Also found by {count} player.", "Also found by {count} players.", names.length);
  },
  withheld: _("This sketch is not shown."),
  // Translators: a button with clapping hands.
  applaud: _("Applaud"),
  // Translators: a button that tells the moderators of an unfit sketch.
  report: _("Report"),
  reported: _("The sketch was reported, and is not shown."),

  // The show
  show: _("The show"),
  // Translators: which of the show's turns this is.
  shown: (shown, turns) => _("{shown} of {turns}", { shown, turns }),
  // Translators: above the turns that the show had no time for.
  rest: _("Also in this wave"),
  passedTo: (name) => _("Your sketch stays secret: {name} draws on it next.", { name }),
  drawsSecond: _("You draw a round 2 next."),
  held: _("The show is on hold"),
  controls: {
    back: pgettext("a step in the show", "Back"),
    hold: pgettext("a button that stops the show for a while", "Hold"),
    goOn: pgettext("a button that ends a hold of the show", "Go on"),
    forth: pgettext("a step in the show", "Next"),
  },
  // Translators: the dealer's button that cuts the show short.
  endShow: _("Skip the show"),

  // The album
  album: _("The album"),
  close: pgettext("a button that leaves the album", "Close"),
  again: pgettext("a button that plays a turn of the album from its start", "Watch again"),
  save: pgettext("a button that downloads a sketch", "Save"),
  saveRound: (number) => _("Save round {number}", { number }),
  // Translators: a button that downloads a moving picture of the sketch being drawn.
  saveAnimation: _("Save the animation"),
  notSaved: _("That could not be saved. Try again."),
  tooFast: _("That was too fast. Try again in a moment."),

  // The last screen
  scoreHeads: [_("Player"), _("Cards"), _("Points")],
  winners(names, own) {
    if (names.length === 1) return own ? _("You win!") : _("{name} wins!", { name: names[0] });
    if (names.length > NAMES_SHOWN) {
      return ngettext("{count} player shares the win!", "{count} players share the win!", names.length);
    }
    const together = listed(names, "long");
    return _("{names} win!", { names: together });
  },
  noWinner: _("The game is over"),
  bestSketch: _("Best sketch"),
  bestGuess: _("Best wrong guess"),
  // Translators: under the best wrong guess: who made it, and what the sketch really showed.
  mistook: (name, message) => _("{name}, for “{message}”", { name, message }),
  sharpestEye: _("Sharpest eye"),
  found: (count) => ngettext("{count} message found", "{count} messages found", count),
  kept: (count) =>
    ngettext(
      "This page keeps the album for {count} minute after the game.",
      "This page keeps the album for {count} minutes after the game.",
      count,
    ),
  rematch: _("Rematch"),
  start: _("Start"),
};
