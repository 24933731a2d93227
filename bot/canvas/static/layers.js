// The sheet's canvases. One holds the player's ink alone. The paper and the first sketch lie under it,
// and the first sketch's lines lie over it again, as they will in the post.

import { $ } from "./dom.js";
import { isPaper, outlineAt } from "./fill.js";
import { SIDE, within } from "./marks.js";
import { paintMarks } from "./paint.js";

export class Layers {
  #ink = $("ink").getContext("2d");
  #first = $("first-sketch").getContext("2d");
  #lines = $("first-lines").getContext("2d");
  #dry = newLayer(); // the finished marks, so that a frame paints only the one under the pen
  #dried = [];
  #scratch = newLayer({ willReadFrequently: true });
  /** Whether the finished marks leave no ink. */
  blank = true;

  constructor() {
    $("fade").addEventListener("input", () => fade(false));
    $("hide").addEventListener("click", () => fade($("hide").getAttribute("aria-pressed") !== "true"));
  }

  /** `mask` says what of the `whole` first sketch stays on top. With neither, there is only paper. */
  setFirstSketch(whole, mask) {
    for (const layer of [this.#first, this.#lines]) {
      layer.clearRect(0, 0, SIDE, SIDE);
      if (whole) layer.drawImage(whole, 0, 0, SIDE, SIDE);
    }
    this.#lines.globalCompositeOperation = "destination-in";
    if (whole) this.#lines.drawImage(mask, 0, 0, SIDE, SIDE);
    this.#lines.globalCompositeOperation = "source-over";
    $("first-sketch").hidden = $("first-lines").hidden = $("layer").hidden = !whole;
    $("fade").value = 100;
    fade(false);
  }

  /** Take these as the finished marks, each with its id. Only what is new is painted. */
  dry(entries) {
    const keys = entries.map(([id, mark]) => `${id} ${mark.points?.length}`);
    const grown = this.#dried.every((key, i) => key === keys[i]);
    if (grown && keys.length === this.#dried.length) return;
    const marks = entries.map(([, mark]) => mark);
    const cleared = marks.findLastIndex((mark) => mark.kind === "clear");
    if (!grown) this.#dry.clearRect(0, 0, SIDE, SIDE);
    paintMarks(this.#dry, marks.slice(Math.max(cleared, grown ? this.#dried.length : 0)));
    this.#dried = keys;
    // Only after an eraser does it take the pixels to tell.
    this.blank = cleared === marks.length - 1 || (marks.at(-1).tool === "eraser" && !this.#hasInk());
  }

  /** Show the finished marks, and on top the one that is being drawn, if any. */
  show(wet) {
    this.#ink.clearRect(0, 0, SIDE, SIDE);
    this.#ink.drawImage(this.#dry.canvas, 0, 0);
    paintMarks(this.#ink, wet ? [wet] : []);
  }

  /** The outline of a fill at this point. Null if it would only paint over the first sketch. */
  outlineAt(point) {
    const [x, y] = [point.x, point.y].map((value) => within(0, SIDE - 1, Math.floor(value)));
    const [lines, own] = [this.#pixelsOf([this.#lines]), this.#pixelsOf([this.#dry])];
    const isFree = (at) => lines[4 * at + 3] < 255;
    if (!isFree(y * SIDE + x)) return null;
    // Without the lines on top, whose pale rim would stop a second fill short of them.
    const pixels = this.#pixelsOf([this.#first, this.#dry], "#fff");
    const outline = outlineAt(pixels, x, y, isFree);
    // On the first sketch's colours it takes a shape of the player's own, whose ink is then beside the outline.
    const isOwn = (atX, atY) => [0, 1, SIDE, SIDE + 1].some((back) => own[4 * (atY * SIDE + atX - back) + 3]);
    const besideOwn = (ring) => ring.some((value, i) => i % 2 === 0 && isOwn(value, ring[i + 1]));
    return isPaper(pixels, y * SIDE + x) || isOwn(x, y) || outline.some(besideOwn) ? outline : null;
  }

  #hasInk() {
    return this.#pixelsOf([this.#dry]).some((level, i) => i % 4 === 3 && level > 64);
  }

  #pixelsOf(layers, paper = "transparent") {
    this.#scratch.clearRect(0, 0, SIDE, SIDE);
    this.#scratch.fillStyle = paper;
    this.#scratch.fillRect(0, 0, SIDE, SIDE);
    for (const layer of layers) this.#scratch.drawImage(layer.canvas, 0, 0);
    return this.#scratch.getImageData(0, 0, SIDE, SIDE).data;
  }
}

/** Faded, the first sketch lies wholly under the new ink, so that all of that can be seen. */
function fade(hidden) {
  const opacity = hidden ? 0 : $("fade").value / 100;
  $("first-sketch").style.opacity = opacity;
  $("first-lines").style.visibility = opacity < 1 ? "hidden" : "";
  $("hide").setAttribute("aria-pressed", hidden);
}

function newLayer(options) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = SIDE;
  return canvas.getContext("2d", options);
}
