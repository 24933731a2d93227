// A practice between two sheets: the sketch through its noise, the computer's guesses, and the next card.

import { $, described, el, name, noiseLine, rebuild, showScreen, showWayBack, write } from "./dom.js";
import { sketch } from "./pictures.js";
import { practiceWords as words } from "./practice-words.js";
import { play } from "./sounds.js";
import { words as common } from "./words.js";

const LIVES = 3;

export class Practice {
  #connection;
  #step = null;

  constructor(connection) {
    this.#connection = connection;
    $("practice-next").onclick = () => {
      write("practice-refusal", "");
      $("practice-next").disabled = true;
      connection.request({ type: "nextcard", after: this.#step.round });
    };
  }

  /** `step` is null unless the link is a practice's. */
  show(step) {
    const before = this.#step?.round === step?.round ? this.#step : null;
    this.#step = step;
    // On the sheet, a run's standing takes the timer's place.
    $("timer").hidden = Boolean(step?.tally);
    $("standing").hidden = !step?.tally;
    for (const id of ["standing", "practice-standing"]) rebuild(id, step?.tally, standingOf);
    if (!step || step.stage === "drawing") return;

    const { round, stage, noise, tally } = step;
    $("practice").dataset.stage = stage;
    write("practice-title", words.titles[stage](step));
    rebuild("practice-pictures", { round, noisy: noise?.kind === "line", both: stage === "shown" }, picturesOf);
    rebuild("practice-noise", noise, () => [noiseLine(noise)]);
    rebuild("practice-end", tally?.over ? tally : null, endOf);
    this.#showGuesses(step, before);
    write("practice-next", !tally ? words.another : tally.over ? words.again : words.next);
    $("practice-next").disabled = stage === "guessing" || this.#asking;
    showWayBack("practice-back");
    showScreen("practice");
    document.title = $("practice-title").textContent;
    if (stage !== "guessing" && stage !== before?.stage) $("practice-next").focus();
    if (before && stage === "through" && before.stage !== stage) play("found");
    else if (before && step.guesses.length > before.guesses.length) play("tick");
  }

  answered(refusal) {
    write("practice-refusal", refusal ?? "");
    $("practice-next").disabled = this.#step?.stage === "guessing";
  }

  tick(offline) {
    $("practice-offline").hidden = !offline;
  }

  get #asking() {
    return this.#connection.unanswered.some(({ type }) => type === "nextcard");
  }

  /** Only the new ones are added, so that each pops up once and a screen reader says it once. */
  #showGuesses({ guesses, stage }, before) {
    const list = $("practice-guesses");
    if (!before?.guesses.length) list.replaceChildren();
    for (const [index, text] of [...guesses.entries()].slice(list.children.length)) {
      const right = stage === "through" && index === guesses.length - 1;
      list.append(el("li", right ? "right" : "", name(text), right ? " ✓" : " ✗"));
    }
  }
}

function standingOf({ lives, score }) {
  const hearts = el("span", "hearts", "♥\uFE0E".repeat(lives), el("span", "lost", "♥\uFE0E".repeat(LIVES - lives)));
  return [described(hearts, words.lives(lives)), el("strong", "", words.score(score))];
}

function picturesOf({ round, noisy, both }) {
  const figure = (kind, label, caption) => el("figure", "", sketch(kind, round, label), el("figcaption", "", caption));
  if (!noisy) return [figure("drawn", common.ownSketch, "")];
  const received = figure("received", common.ownSketchReceived, both ? common.wouldGet : "");
  return both ? [figure("drawn", common.ownSketch, common.ownSketch), received] : [received];
}

function endOf({ score, best }) {
  const note = score > best ? words.newBest : best ? words.best(best) : "";
  return [el("h2", "", words.over), el("strong", "", words.score(score)), el("p", score > best ? "record" : "", note)];
}
