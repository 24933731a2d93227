// A tabletop round on the big screen: whose move it is, the public cards, the sketch and the guesses.

import { blanks, el, icon, name, PEN, rebuild } from "./dom.js";
import { partyWords } from "./party-words.js";
import { sketch } from "./pictures.js";
import { standings } from "./scores.js";
import { scoreOf } from "./screen-pages.js";
import { screenWords as words } from "./screen-words.js";
import { showWords } from "./show-words.js";

const LEADERS = 5;

/** `view` is null unless a round is on the screen. */
export function showRound(view) {
  const [round, phase] = [view?.room.round, view?.scene.phase];
  rebuild("round-picture", round && [round.key, phase, round.sketch, round.withheld, round.glimpsed], () => [picture(round, phase)]);
  rebuild("round-words", round && [round, phase], () => [told(round, phase, view.room.receiver_card)]);
  rebuild("round-scores", view?.scene.scores, (scores) => standings(scores).slice(0, LEADERS).map((seat) => el("p", "", ...scoreOf(seat))));
}

function picture(round, phase) {
  if (round.sketch) return sketch("received", round.key, showWords.asReceived);
  if (phase !== "guessing") return el("div", "blank", icon(PEN, "pen"));
  return el("p", "blank covered", round.withheld ? showWords.withheld : round.glimpsed ? words.glimpsed : "");
}

function told(round, phase, receiverCard) {
  const card = (kind, label, title, text = "") => el("div", `card ${kind}`, el("h2", "", label), el("strong", "", title), el("div", "says", text));
  const noise = round.noise ? card("noise", words.noise, round.noise.name, round.noise.text) : "";
  const group = round.group.length ? el("p", "group", ...round.group.map(name)) : "";
  if (phase !== "guessing") {
    const call = phase === "huddle" ? words.huddle(round.artist) : (round.number > 1 ? words.adding : words.drawing)(round);
    return el("div", "told-round", el("h2", "", call), noise, card("receiver", words.receiver, receiverCard, group));
  }
  const hidden = round.words.flatMap((count, i) => [i ? el("span", "plus", "+") : "", el("span", "message-card down", blanks(count), "?")]);
  const notes = [round.found && words.oneOfTwo, round.guesses_left !== null && partyWords.guessesLeft(round.guesses_left)];
  const calls = round.guesses.map(({ by, text, right }) => el("li", right ? "right" : "", el("small", "", name(by)), name(text), right ? " ✓" : ""));
  const hint = el("p", "hint", ...hidden, ...notes.filter(Boolean).map((note) => el("small", "", note)));
  const question = group ? partyWords.whatIsIt(round.artist) : words.guessing(round);
  return el("div", "told-round guessed", el("h2", "", question), group, noise, hint, el("ul", "calls", ...calls.reverse()));
}
