// Magnifies a part of the sheet. Places are on the screen, as { clientX, clientY }.

import { $ } from "./dom.js";
import { within } from "./marks.js";

const MOST = 6;

// `left` and `top` are in widths of the sheet, so that they hold when the phone is turned.
let [scale, left, top] = [1, 0, 0];

/** Magnify by a factor, and bring what was at one place to another. */
export function zoom(factor, from, to = from) {
  const box = $("sheet").getBoundingClientRect();
  const next = within(1, MOST, scale * factor);
  const moved = (offset, before, after) =>
    within(1 - next, 0, after / box.width - ((before / box.width - offset) * next) / scale);
  left = moved(left, from.clientX - box.left, to.clientX - box.left);
  top = moved(top, from.clientY - box.top, to.clientY - box.top);
  scale = next;
  show();
}

export function showWholeSheet() {
  [scale, left, top] = [1, 0, 0];
  show();
}

function show() {
  $("layers").style.transform = `translate(${100 * left}%, ${100 * top}%) scale(${scale})`;
  $("whole-sheet").hidden = scale === 1;
}
