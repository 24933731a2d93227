// What the page says as things happen. Its fixed labels are in index.html.
// The bot translates only the sentences in files whose names end in words.js.

import { _, ngettext, percent, pgettext } from "./language.js";

export const words = {
  draw: pgettext("above the message to be drawn", "Draw"),
  // Translators: above the two messages of round 2.
  drawBoth: _("Draw both"),
  drawHere: _("Draw here"),
  addToIt: _("Add to the first sketch"),
  noNoise: {
    name: pgettext("in place of a NOISE card's name", "None"),
    // Translators: there is no NOISE card. The line is a telephone's.
    text: _("The line is clear."),
  },
  practice: pgettext("in place of the timer", "Practice"),
  timeLeft: (time) => `${time} · VisLang`,
  // Translators: the timer, such as "11h 59". It has room for about six characters.
  hoursAndMinutes: (hours, minutes) => _("{hours}h {minutes}", { hours, minutes }),
  // Translators: a button's tooltip and its key on the keyboard, such as "Pen (B)".
  withKey: (label, key) => _("{label} ({key})", { label, key }),
  // Translators: the sketch is sent when the timer ends.
  goesAtTheEnd: _("Sends itself at 0:00"),
  // Translators: a reminder of what may not be drawn.
  noLetters: _("No letters or numbers"),
  // Translators: at a party, while the player draws on after sending.
  replacesAtTheEnd: _("Replaces your sketch at 0:00"),
  // Translators: at a party, on the sheet of a player who has sent a sketch and not drawn since.
  sentStays: _("What you sent stays unless you draw"),
  nearlyFull: _("The sheet is nearly full"),
  full: _("The sheet can hold no more. Press Send!"),
  onHonour: _("On your honour"),
  swapped: _("Swapped. That was your one swap."),
  swapWipes: _("Swapping wipes your sheet."),
  // Translators: a button's label after one press. A second press does it.
  sure: _("Sure?"),
  ownSketch: _("Your sketch"),
  ownSketchReceived: _("Your sketch through the noise"),
  wouldGet: _("They would get"),
  back: _("Back to the channel"),
  backToDiscord: _("Back to Discord"),
  saving: _("Saving…"),
  saved: _("Saved"),
  offline: _("Reconnecting. Keep drawing!"),
  offlineAtTheEnd: _("Offline. New strokes may not be sent."),
  strokesLeft: (count) =>
    count ? ngettext("{count} stroke left", "{count} strokes left", count) : _("No strokes left"),
  // Translators: such as "40% ink left".
  inkLeft: (share) => _("{percentage} ink left", { percentage: percent(share) }),
  noStrokes: _("No strokes left. Press Send!"),
  noInk: _("The pen has run dry. Press Send!"),
  onlyATap: _("That was only a tap. You still have your line."),
  // Translators: the NOISE card of this name forbids the tool that was pressed.
  offByCard: (card) => _("Not with “{card}”.", { card }),
  // Translators: Fill is the paint bucket.
  notPaper: _("Fill leaves the first sketch’s ink as it is."),
  // Translators: a countdown from 3 to 1.
  sendingIn: (seconds) => _("Sending in {seconds}…", { seconds }),

  // Shown on the empty sheet, by the key of the NOISE card.
  hints: {
    "one-line": _("Plan it, then don’t let go"),
    "five-strokes": _("Five strokes, and no undo"),
    "straight-lines": _("Drag from end to end"),
    "circles": _("Drag out from the middle"),
    "dots": _("Tap, tap, tap"),
    "eyes-closed": _("Your ink is there, but you can’t see it"),
    "mirror-pen": _("Left is right, and right is left"),
    "shaky-hand": _("Too much coffee"),
    "running-dry": _("Go easy on the ink"),
    "fat-marker": _("Think big"),
    "no-take-backs": _("Every mark stays"),
    "other-hand": _("Swap hands. We trust you"),
  },

  veils: {
    sending: [_("Sending…"), ""],
    waitingToSend: [_("Reconnecting…"), _("Your sketch goes when the bot answers, if there is still time.")],
    paused: [_("Paused"), _("Your sheet is kept until the game goes on.")],
    timeIsUp: [_("Time’s up"), _("Drew on paper? Send the photo in Discord now.")],
  },

  endings: {
    sent: [_("Sent!"), _("This is what went. The channel shows what they make of it.")],
    sentByTimer: [_("Time’s up. Sent!"), _("What was on your sheet is on its way. Go and watch them guess.")],
    sentForYou: [_("Your sketch was sent"), _("This is what went. The channel shows what they make of it.")],
    sentInPart: [_("Your sketch was sent"), _("This is what went. Your last strokes here may have come too late.")],
    unsent: [_("Nothing was sent"), _("The round ended without a sketch from you.")],
    cutShort: [
      _("The round was cut short"),
      _("The game ended or your receivers left, so nothing was sent. It is nobody’s miss."),
    ],
    takenDown: [_("Your sketch was taken down"), _("This sketch is not shown.")],
    pencilLost: [_("You no longer hold the pencil"), _("This link cannot send a sketch any more.")],
    practiceOver: [
      _("This practice is over"),
      _("A practice is never posted in the channel. Use /practice for a new hand."),
    ],
    gameOver: [_("The game is over"), _("The album in the channel shows the sketches that were sent.")],
    dead: [
      _("This link no longer works"),
      _("A link lasts one round. Go back to Discord and press Draw on your newest hand."),
    ],
    noSeat: [_("You have no seat at this party"), _("This link works only while you are in the game.")],
    noVisit: [_("This link shows no visit"), _("Use /daily in Discord to see where you stand.")],
    noLink: [_("This is VisLang’s canvas"), _("Press Draw on your hand in Discord to get a sheet, or try /practice.")],
    unreachable: [_("Reaching the bot…"), _("It is not answering yet. This page keeps trying, and your work is kept.")],
    cannotConnect: [
      _("The canvas cannot connect"),
      _("This page keeps trying. You can also draw on paper or in any app, and press Upload in Discord."),
    ],
    outOfDate: [_("This page is out of date"), _("Load it again. Your work is kept.")],
    tooManyPages: [_("This link is open in other tabs"), _("Go on in the newest one, or load this one again.")],
  },
};
