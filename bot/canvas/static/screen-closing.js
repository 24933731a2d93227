// After a game the big screen goes round its closing pages: the winner, the awards, and what the noise did.

import { el, name } from "./dom.js";
import { sketch } from "./pictures.js";
import { awardCards } from "./scores.js";
import { scoresPage } from "./screen-pages.js";
import { screenWords as words } from "./screen-words.js";
import { showWords } from "./show-words.js";

const PAGE_MS = 10000;
// A page that someone has turned to is being talked about.
const TURNED_MS = 120000;
// A card that alters the picture takes two places, since it shows two pictures.
const PLACES = 4;
const PICTURE_PX = 640;

export class Closing {
  #at = 0; // it counts on through the laps
  #until = null;
  #count = Infinity;
  #turned = false;

  /** Whether the room has seen every page, and nobody is turning them. */
  get seenAll() {
    return this.#at >= this.#count && !this.#turned;
  }

  reset() {
    [this.#at, this.#until, this.#count, this.#turned] = [0, null, Infinity, false];
  }

  step(by) {
    if (this.#until === null) return;
    [this.#at, this.#until, this.#turned] = [Math.max(0, this.#at + by), Date.now() + TURNED_MS, true];
  }

  /** What is to be on the screen. */
  now({ scores, awards }, { noise }) {
    this.#until ??= Date.now() + PAGE_MS;
    if (Date.now() > this.#until) [this.#at, this.#until, this.#turned] = [this.#at + 1, Date.now() + PAGE_MS, false];
    const winners = scores.seats.filter((seat) => seat.winner).map((seat) => seat.name);
    const head = [winners.length ? `★ ${showWords.winners(winners, false)}` : showWords.noWinner];
    const pages = [[words.finalScores, { ...scoresPage(scores), head, crowned: winners.length > 0 }]];
    if (Object.values(awards ?? {}).some(Boolean)) {
      pages.push([words.awards, { kind: "awards", data: awards, build: (won) => el("div", "awards", ...awardCards(won)) }]);
    }
    const sheets = inPages(noise);
    this.#count = pages.length + sheets.length;
    const lap = Math.floor(this.#at / this.#count);
    const build = ([results]) => el("div", "noises", ...results.map((result) => noiseCard(result, lap)));
    pages.push(...sheets.map((results) => [words.whatTheNoiseDid, { kind: "noise", data: [results, lap], build }]));
    const [heading, page] = pages[this.#at % this.#count];
    return { heading, page, progress: [1 + (this.#at % this.#count), this.#count] };
  }
}

function inPages(results) {
  const pages = [];
  let free = 0;
  for (const result of results) {
    const places = result.alters_picture ? 2 : 1;
    if (places > free) [pages[pages.length], free] = [[], PLACES];
    pages.at(-1).push(result);
    free -= places;
  }
  return pages;
}

/** Each lap has another of the card's examples. */
function noiseCard({ noise, alters_picture: altered, sent, through, examples }, lap) {
  const pieces = Array.from({ length: sent }, (_item, i) => el("i", i < through ? "through" : ""));
  const card = el("article", altered ? "altered" : "", el("h2", "fit", noise.name), el("p", "count", words.gotThrough(through, sent)), el("p", "pieces", ...pieces));
  if (!examples.length) {
    card.append(el("p", "example", noise.text));
    return card;
  }
  const { key, messages, got, wrong } = examples[lap % examples.length];
  const figure = (kind, label) => el("figure", kind, sketch(kind, key, label, { widest: PICTURE_PX, over: true }), altered ? el("figcaption", "", label) : "");
  const pictures = [figure("drawn", showWords.asDrawn), altered ? figure("received", showWords.asReceived) : ""];
  const answer = got ? el("span", "got", "✓") : el("span", "missed", "✗ ", wrong ? el("q", "", name(wrong)) : "");
  card.append(el("div", "pair", ...pictures), el("p", "example fit", el("strong", "", name(messages.join(" + "))), " ", answer));
  return card;
}
