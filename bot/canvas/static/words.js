// What the page says as things happen. Its fixed labels are in index.html, and each card's hint in noise.js.

export const words = {
  draw: "Draw",
  drawBoth: "Draw both",
  drawHere: "Draw here",
  addToIt: "Add to the first sketch",
  noNoise: { name: "None", text: "The line is clear." },
  practice: "Practice",
  timeLeft: (time) => `${time} · VisLang`,
  nearlyUp: "Sends itself at 0:00",
  noLetters: "No letters or numbers",
  saving: "Saving…",
  saved: "Saved",
  offline: "Reconnecting. Keep drawing!",
  strokesLeft: (count) => (count === 1 ? "1 stroke left" : `${count || "No"} strokes left`),
  inkLeft: (percent) => `${percent}% ink left`,
  noStrokes: "No strokes left. Press Send!",
  noInk: "The pen has run dry. Press Send!",
  onlyATap: "That was only a tap. You still have your line.",
  offByCard: (card) => `Not with “${card}”.`,

  veils: {
    sending: ["Sending…", ""],
    waitingToSend: ["Reconnecting…", "Your sketch goes as soon as the bot answers."],
    paused: ["Paused", "Your sheet is kept until the game goes on."],
    timeIsUp: ["Time’s up", "Drew on paper? Send the photo in Discord now."],
  },

  endings: {
    sent: ["Sent!", "Your sketch is on its way. Go and watch them guess."],
    sentByTimer: ["Time’s up. Sent!", "What was on your sheet is on its way. Go and watch them guess."],
    practised: ["Through the noise", "This is what the receivers would get."],
    over: ["This round is over", "The channel shows how it went."],
    dead: ["This link no longer works", "A link lasts one round. Go back to Discord and press Draw on your newest hand."],
    noLink: ["This is VisLang’s canvas", "Press Draw on your hand in Discord to get a sheet, or try /practice."],
    unreachable: ["Reaching the bot…", "It is not answering yet. This page keeps trying, and your work is kept."],
  },
};
