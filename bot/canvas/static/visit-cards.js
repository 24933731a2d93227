// What a visit shows before and after its play: the feedback on the visitor's sketches, and the result.

import { hands } from "./applause.js";
import { described, el, icon, name, noiseLine, PEN } from "./dom.js";
import { sketch } from "./pictures.js";
import { showWords } from "./show-words.js";
import { reportButton } from "./story.js";
import { visitWords as words } from "./visit-words.js";
import { words as common } from "./words.js";

export const SKETCHES = 3;

// Drawn, since a device may have no emoji. Only the line that is shared has those.
const FLAME = "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-2 1-4 2.5-5 .3 1.5 1 2.5 2 2.5C9 9 9.5 5 12 2z";
const TICK = "M5 13l4 4L19 7";
const CROSS = "M7 7l10 10M17 7L7 17";
const DASH = "M6 12h12";
const SQUARES = { found: [TICK, "🟩"], half: [DASH, "🟨"], missed: [CROSS, "🟥"] };
const INSET_PX = 256;

/** A square for each sketch. With `current`, the first that is still to come stands out. */
export function squares(played, current = false) {
  const square = (_item, i) => {
    if (!played[i]) return el("i", current && i === played.length ? "current" : "");
    return described(el("i", played[i], icon(SQUARES[played[i]][0])), words.squares[played[i]]);
  };
  return el("span", "squares", ...Array.from({ length: SKETCHES }, square));
}

export const flame = (text) => el("span", "streak", icon(FLAME), text);

/** It gives no message away. */
function lineToShare({ day, squares: played, streak }) {
  const row = Array.from({ length: SKETCHES }, (_item, i) => SQUARES[played[i]]?.[1] ?? "⬜").join("");
  return ["VisLang", words.daily(day), row, `🔥 ${streak}`].join(" · ");
}

/** The news comes line by line, in the order of a joke: the wrong guesses first. */
export function fateCard({ told, own, found_by: found, half_by: half, missed_by: missed, points, open, passed_to: passedTo }, report) {
  const { round, guesses, applause } = told;
  const messages = told.messages.join(" + ");
  const line = (className, mark, ...content) => el("p", `news ${className}`, mark, el("span", "", ...content));
  const quips = guesses.map(({ by, text }) => el("li", "", el("small", "", name(by)), name(text)));
  const lines = [
    missed.length && line("missed", icon(CROSS), words.missedBy(missed)),
    ...half.map((receiver) => line("missed", icon(DASH), showWords.results.half({ receiver }))),
    found.length && line("found", icon(TICK), words.foundBy(found), " ", points ? el("strong", "won", words.points(points)) : ""),
    applause.count && line("", hands(), words.applauded(applause.count)),
    passedTo && line("", icon(PEN), words.passedTo(passedTo)),
    !found.length && !half.length && !missed.length && told.sketch && el("p", "", words.unreceived),
    open && el("p", "quiet", words.stillOpen),
  ].filter(Boolean);
  for (const [i, each] of [...quips, ...lines].entries()) each.style.setProperty("--place", i);

  const picture = told.sketch ? bothPictures(round.key, round.noise?.kind === "line") : el("p", "bare", showWords.withheld);
  if (told.sketch && !own) picture.append(reportButton(() => report(round.key)));
  const heading = el("h2", "fit", own ? words.youDrew(messages) : words.drew(round.sender, messages));
  const noise = round.noise ? noiseLine(round.noise) : "";
  const said = quips.length ? el("ul", "said", ...quips) : "";
  const card = el("article", "fate", picture, el("div", "fate-words", el("header", "", heading, noise), said, ...lines));
  card.style.setProperty("--lines", lines.length + 1.5 * Math.ceil(quips.length / 3));
  return card;
}

/** For a newcomer: what a visit is made of. `doodle` is whether a computer drew the first sketch. */
export function welcomeCard(doodle) {
  const steps = el("p", "steps", ...Array.from({ length: SKETCHES }, () => el("i", "", "?")), el("i", "", icon(PEN)));
  steps.setAttribute("aria-hidden", true);
  return el("article", "welcome", steps, el("p", "", words.welcome), doodle ? el("p", "quiet", words.stepsIn) : "");
}

/** As it was received, with the sketch as it was drawn in a corner if the two differ. */
function bothPictures(key, noisy) {
  const drawn = noisy ? sketch("drawn", key, showWords.asDrawn, { widest: INSET_PX }) : "";
  return el("div", "framed", sketch("received", key, showWords.asReceived), drawn);
}

export function endCard({ day, streak, squares: played, end }) {
  const picture = end.sketch
    ? el("figure", "framed", sketch("received", end.sketch, common.ownSketchReceived), el("figcaption", "", words.asReceived))
    : "";
  const won = end.points ? el("strong", "won", words.points(end.points)) : "";
  const result = el(
    "div",
    "tallies",
    el("p", "", squares(played), won),
    streak ? el("p", "", flame(words.streak(streak))) : "",
    end.season_points ? el("p", "quiet", words.season(end.season_points, end.place)) : "",
    end.sent ? "" : el("p", "quiet", words.unsent),
  );
  const next = Object.assign(el("p"), { id: "visit-next" });
  const line = Object.assign(el("p", "", lineToShare({ day, streak, squares: played })), { id: "visit-line" });
  return el("article", "fate end", picture, el("div", "fate-words", result, next, line));
}
