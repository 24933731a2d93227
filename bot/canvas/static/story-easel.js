// One round's picture in a story: as it was received, then drawing itself as the noise lifts, then clean.

import { el, icon, PEN, stillness } from "./dom.js";
import { SIDE, within } from "./marks.js";
import { fetchPicture, sketch } from "./pictures.js";
import { showWords as words } from "./show-words.js";
import { Timelapse } from "./timelapse.js";

// These are shares of the time that the drawing takes.
const LIFTED_BY = 0.15;
const DRAWN_BY = 0.92;
// How much of the received picture stays in sight at first, under the pen.
const GHOST = 0.18;

export class Easel {
  element = el("div", "easel");
  #ink = el("canvas", "ink");
  #pen = icon(PEN, "pen");
  #key;
  #under;
  #side;
  #drawn = null;
  #timelapse = null;
  #share = 0;

  /** `under` is the key of the round that this one was drawn on, or 0. `side` is the picture's, in pixels. */
  constructor(key, under, side) {
    [this.#key, this.#under, this.#side] = [key, under, Math.min(SIDE, side)];
    this.#ink.width = this.#ink.height = 1;
    this.element.append(this.#layer("received", key, words.asReceived), this.#ink, this.#pen);
  }

  /** Call it once the bot gives out the sketch without its noise. */
  async prepare() {
    if (this.#drawn) return;
    const asked = fetchPicture("marks", this.#key, () => this.element.isConnected, true);
    this.#drawn = this.#layer("drawn", this.#key, words.asDrawn);
    this.#ink.after(this.#drawn);
    const marks = await asked;
    if (!marks?.length) return;
    this.#timelapse = new Timelapse(marks, this.#ink, this.#side);
    if (this.#under) this.element.prepend(this.#layer("drawn", this.#under, "", "under"));
    this.seek(this.#share);
  }

  /** `share` is how far the drawing has got, from 0 to 1. */
  seek(share) {
    this.#share = share;
    const at = stillness.matches ? Math.ceil(share) : share;
    // An upload has no strokes, and fades in.
    const from = this.#timelapse ? DRAWN_BY : 0;
    const clean = within(0, 1, (at - from) / (1 - from));
    const ready = Boolean(this.#drawn) && !this.#drawn.classList.contains("loading");
    const drawing = Boolean(this.#timelapse) && at > 0 && (at < 1 || !ready);
    const pen = drawing && this.#timelapse.paint(Math.min(1, at / DRAWN_BY));
    const ghost = Math.max(1 - at / LIFTED_BY, GHOST * (1 - at / DRAWN_BY));
    this.element.style.setProperty("--received", drawing ? ghost : 1);
    this.element.style.setProperty("--drawn", ready ? clean : 0);
    this.element.classList.toggle("drawing", drawing);
    this.element.classList.toggle("done", at === 1 && ready);
    this.#drawn?.setAttribute("aria-hidden", at < 1);
    this.#pen.style.opacity = pen ? 1 : 0;
    if (pen) [this.#pen.style.left, this.#pen.style.top] = pen.map((value) => `${100 * value}%`);
  }

  #layer(kind, key, label, className = kind) {
    const canvas = sketch(kind, key, label, { widest: this.#side, over: true, then: () => this.seek(this.#share) });
    canvas.classList.add(className);
    canvas.setAttribute("aria-hidden", className !== "received");
    return canvas;
  }
}
