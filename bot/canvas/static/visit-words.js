// What a visit of the daily says. See words.js.

import { _, language, listed, ngettext, pgettext } from "./language.js";

// Discord shows some of the same sentences, with parts in bold.
const plain = (sentence) => sentence.replaceAll("**", "");
const players = (names) => ({ players: listed(names, "long") });
const quoted = (text) => ({ messages: _("“{text}”", { text }) });

export const visitWords = {
  theDaily: _("The daily"),
  daily: (day) => _("Daily #{day}", { day }),
  streak: (count) => ngettext("Streak: {count} day", "Streak: {count} days", count),
  points: (count) => ngettext("+{count} point", "+{count} points", count),

  // Feedback
  gotThrough: _("Your message got through!"),
  madeOfIt: _("Here is what they made of your sketch"),
  youDrew: (text) => _("You drew {messages}.", quoted(text)),
  drew: (artist, text) => _("{artist} drew {messages}.", { artist, ...quoted(text) }),
  foundBy: (names) => ngettext("{players} found it.", "{players} found it.", names.length, players(names)),
  missedBy: (names) => ngettext("{players} missed it.", "{players} missed it.", names.length, players(names)),
  applauded: (count) => ngettext("{count} visitor applauded.", "{count} visitors applauded.", count),
  passedTo: (player) => _("{player} took it on, to add a second message.", { player }),
  unreceived: _("Nobody has received it."),
  stillOpen: _("More visitors may still get it."),
  toSketches: _("Today's sketches"),

  // Guessing
  welcome: _("Welcome! Guess three sketches, with no timer. Then draw one for the next visitor."),
  stepsIn: _("No member's sketch is waiting for you, so a computer steps in."),
  doodle: _("A computer's doodle."),
  sketch: (number, all) => _("Sketch {number} of {all}", { number, all }),
  // Translators: the visitor did not find the message.
  missed: _("Not this time"),
  half: _("You got one of the two"),
  next: _("Next sketch"),

  // Drawing
  yourTurn: (duration) =>
    plain(_("Your turn to draw. **Deal my cards** starts a timer of at least {duration}.", { duration })),
  deal: _("Deal my cards"),
  passOn: _("You missed this one, so you pass it on with a second message."),

  // The end
  // Translators: the heading of a visit's last screen.
  over: _("That was today's visit"),
  lastVisit: _("Your last visit"),
  asReceived: _("Your sketch, as the next visitor gets it."),
  unsent: _("You sent no sketch in time."),
  season: (count, place) =>
    plain(ngettext("This month: **{count} point**, rank {place}", "This month: **{count} points**, rank {place}", count, { place })),
  opens(seconds) {
    const minutes = Math.ceil(seconds / 60);
    const [count, unit] = minutes < 90 ? [minutes, "minute"] : [Math.round(minutes / 60), "hour"];
    const countdown = new Intl.RelativeTimeFormat(language).format(count, unit);
    return _("Your next visit opens {countdown}.", { countdown });
  },
  comeBack: _("Come back to see who found your sketch."),
  newDay: _("A new day has begun, and your next visit is ready."),
  closed: _("The daily is closed. Streaks and points are kept for when it opens again."),
  play: _("Play"),
  share: _("Share"),
  copied: _("Copied. Paste it in the channel, or anywhere."),
  squares: {
    found: pgettext("a guess", "Right"),
    half: pgettext("a guess", "Nearly right"),
    missed: pgettext("a guess", "Wrong"),
  },
};
