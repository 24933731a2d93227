// The show: its turns in a column that keeps pace with the channel, and the scores.

import { $, button, el, fitWords, name, noiseLine, write } from "./dom.js";
import { partyWords as words } from "./party-words.js";
import { sketch } from "./pictures.js";

// For this long after the player has scrolled, the column stays where they put it.
const HANDS_OFF_MS = 6000;
// A turn of two rounds has about twice this before the next comes.
const FIRST_ROUND_MS = 3000;
// A show of forty turns at full size would take more memory than a phone gives a page.
const WIDEST = 720;

export class ShowFeed {
  #wave = 0;
  #turns = new Map();
  #scored = false;
  #onward = 0;
  #touchedAt = -Infinity;

  constructor() {
    for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
      $("party-body").addEventListener(type, () => (this.#touchedAt = performance.now()), { passive: true });
    }
  }

  show({ show, scores, wave }) {
    if (!show || wave !== this.#wave) this.#clear(show ? wave : 0);
    $("show-bar").hidden = !show;
    if (!show) return;
    let newest = null;
    for (const slide of show.slides) {
      const ownFirst = [...slide].sort((a, b) => (b.drew || b.guessed) - (a.drew || a.guessed));
      newest = ownFirst.map((turn) => this.#put(turn, slide.length > 1)).find(Boolean) ?? newest;
    }
    write("show-count", words.shown(this.#turns.size, show.turns));
    if (scores && !this.#scored) newest = $("party-scores");
    this.#scored = Boolean(scores);
    if (newest) this.#follow(newest);
  }

  #follow(element) {
    clearTimeout(this.#onward);
    if (!element.isConnected || performance.now() - this.#touchedAt < HANDS_OFF_MS) return;
    bringUp(element);
    const second = element.querySelector(":scope:not(.brief) > .told + .told");
    if (second) this.#onward = setTimeout(() => this.#follow(second), FIRST_ROUND_MS);
  }

  #clear(wave) {
    if (wave !== this.#wave) $("party-body").scrollTop = 0;
    [this.#wave, this.#scored] = [wave, false];
    this.#turns.clear();
    $("show").replaceChildren();
    $("show-jumps").replaceChildren();
  }

  /** Returns the turn's element if it is new. One whose sketch is taken down is rebuilt in its place. */
  #put(turn, inGallery) {
    const [key, text] = [turn.rounds[0].round.key, JSON.stringify(turn)];
    const old = this.#turns.get(key);
    if (old?.text === text) return null;
    const element = this.#turn(turn, inGallery);
    this.#turns.set(key, { text, element });
    if (old) return old.element.replaceWith(element);
    $("show").append(element);
    if (turn.drew || turn.guessed) {
      const jump = () => {
        this.#touchedAt = performance.now();
        bringUp(this.#turns.get(key).element);
      };
      $("show-jumps").append(button("small", ownLabel(turn), jump));
    }
    return element;
  }

  /** In a gallery, other people's turns are small until they are pressed. */
  #turn(turn, inGallery) {
    const own = turn.drew || turn.guessed;
    const rounds = turn.rounds.map((told) => this.#round(told, turn.rounds.length > 1));
    // A small turn shows only its last round that has a sketch.
    (rounds.findLast((round) => round.querySelector("figure")) ?? rounds[0]).classList.add("cover");
    if (own) return el("article", "turn own", el("p", "badge", ownLabel(turn)), ...rounds);
    const element = el("article", inGallery ? "turn brief" : "turn", ...rounds);
    const opener = button("opener", "", () => {
      element.classList.remove("brief");
      opener.remove();
      fitWords();
      bringUp(element);
    });
    opener.setAttribute("aria-label", words.enlarge);
    if (inGallery) element.append(opener);
    return element;
  }

  #round(told, numbered) {
    const { round, messages, outcome, found, wrong, counted } = told;
    const title = messages.flatMap((message, i) => [i ? el("span", "plus", " + ") : "", name(message)]);
    const way = numbered ? words.wayInRound(round) : words.way(round);
    const result = told.cut_short ? "cutShort" : outcome === "missed" && found.includes(true) ? "half" : outcome;
    const said = el(
      "div",
      "said",
      el("p", `result ${outcome}`, words.results[result](round)),
      el("ul", "", ...wrong.map((text) => el("li", "", name(text)))),
      told.more_wrong ? el("p", "aside", words.moreWrong(told.more_wrong)) : "",
      ...counted.map((text) => el("p", "aside", words.counted(round.sender, text))),
      told.taken_down ? el("p", "aside", words.takenDown) : "",
      round.noise && outcome !== "unsent" ? noiseLine(round.noise) : "",
    );
    const figures = outcome === "unsent" || told.taken_down ? [] : this.#figures(round);
    const heading = el("header", "", el("p", "", way), el("h2", "fit", ...title));
    return el("section", `told with-${figures.length}`, heading, ...figures, said);
  }

  /** Where there is room for only one of the two at full size, a tap on the other swaps them. */
  #figures({ key, noise }) {
    const figure = (kind, caption) =>
      el("figure", "", sketch(kind, key, caption, { widest: WIDEST, lazy: $("party-body") }), el("figcaption", "", caption));
    const drawn = figure("drawn", words.asDrawn);
    if (noise?.kind !== "line") return [drawn];
    const both = [drawn, figure("received", words.asReceived)];
    both[1].className = "lesser";
    for (const each of both) {
      each.addEventListener("click", () => both.forEach((other) => other.classList.toggle("lesser", other !== each)));
    }
    return both;
  }
}

const ownLabel = (turn) => (turn.drew ? words.yours : words.forYou);

function bringUp(element) {
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const top = element.getBoundingClientRect().top - $("party-body").getBoundingClientRect().top - 14;
  $("party-body").scrollBy({ top, behavior: calm ? "instant" : "smooth" });
}

export function scoreTable({ seats, cards_to_win: goal }) {
  const rows = seats.map(({ name: who, cards, total, own, winner }) => {
    const place = 1 + seats.findIndex((seat) => seat.total === total);
    const cells = [winner ? "★" : String(place), name(who), cards > goal ? String(cards) : `${cards}/${goal}`, String(total)];
    return el("tr", `${own ? "own" : ""} ${winner ? "winner" : ""}`, ...cells.map((cell) => el("td", "", cell)));
  });
  const heads = ["", ...words.scoreHeads].map((head) => el("th", "", head));
  return el("table", "", el("thead", "", el("tr", "", ...heads)), el("tbody", "", ...rows));
}
