// The score table, and the awards of a game that is over.

import { hands } from "./applause.js";
import { el, icon, letters, name } from "./dom.js";
import { listed } from "./language.js";
import { sketch } from "./pictures.js";
import { showWords as words } from "./show-words.js";

const EYE = "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0";
const NAMES_SHOWN = 3;
const LONG = 36;

/** The protocol's `Scores`, with each seat's place and cards as they are written. */
export function standings({ seats, cards_to_win: goal }) {
  return seats.map((seat) => ({
    ...seat,
    place: seat.winner ? "★" : String(1 + seats.findIndex(({ total }) => total === seat.total)),
    cards: seat.cards > goal ? String(seat.cards) : `${seat.cards}/${goal}`,
  }));
}

export function scoreTable(scores) {
  const rows = standings(scores).map(({ place, name: who, cards, total, own, winner }) =>
    el("tr", `${own ? "own" : ""} ${winner ? "winner" : ""}`, ...[place, name(who), cards, total].map((cell) => el("td", "", cell))));
  const heads = ["", ...words.scoreHeads].map((head) => el("th", "", head));
  return el("table", "scores", el("thead", "", el("tr", "", ...heads)), el("tbody", "", ...rows));
}

/** A card for each of the protocol's `Awards`. With `open(round)`, those of a round are buttons. */
export function awardCards({ sketch: best, guess, eye }, open = null) {
  const card = (title, picture, headline, detail, { applause = 0, round = null }) => {
    const claps = applause ? el("span", "tally", hands(), String(applause)) : "";
    const text = el("span", "", el("small", "", title), el("strong", letters(headline.textContent) > LONG ? "fit long" : "fit", headline), el("span", "", detail), claps);
    const element = el(open && round ? "button" : "div", "award", picture, text);
    if (open && round) element.onclick = () => open(round.key);
    return element;
  };
  const picture = (kind, { round, messages }) => sketch(kind, round.key, messages.join(" + "), { widest: 512, over: true });
  const eyes = eye && (eye.names.length > NAMES_SHOWN ? `${listed(eye.names.slice(0, NAMES_SHOWN))} +${eye.names.length - NAMES_SHOWN}` : listed(eye.names));
  const mistook = guess && words.mistook(guess.by, guess.messages.join(" + "));
  return [
    best && card(words.bestSketch, picture("drawn", best), name(best.messages.join(" + ")), name(best.round.sender), best),
    guess && card(words.bestGuess, picture("received", guess), el("q", "", name(guess.text)), mistook, guess),
    eye && card(words.sharpestEye, icon(EYE, "eye"), name(eyes), words.found(eye.found), eye),
  ].filter(Boolean);
}
