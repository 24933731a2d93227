// Puts things on the page. Whatever comes from the bot goes in as text, never as markup.

import { recall } from "./memory.js";
import { words } from "./words.js";

const TOAST_MS = 3000;
const SURE_MS = 3000;
const SMALLEST_PX = 11;

export const $ = (id) => document.getElementById(id);

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const toastTimers = {};
const built = {};

/** Writing the same text again would make a screen reader repeat it. */
export function write(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

/** Fill an element anew only when its data changes, so that a button stays under the finger. */
export function rebuild(id, data, build) {
  const key = JSON.stringify(data ?? null);
  if (built[id] === key) return;
  built[id] = key;
  $(id).replaceChildren(...(data ? build(data) : []));
}

/** Give an element these children. Those that it has stay in place, so a screen reader is told only of new ones. */
export function arrange(id, children) {
  for (const old of [...$(id).children]) if (!children.includes(old)) old.remove();
  for (const [i, child] of children.entries()) {
    if ($(id).children[i] !== child) $(id).insertBefore(child, $(id).children[i] ?? null);
  }
}

/** An element. Children that are strings become text. */
export function el(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export const PEN = "M4 20l1-5L16 4a2 2 0 0 1 3 0l1 1a2 2 0 0 1 0 3L9 19zM14 6l4 4";

/** A line drawing, from the path of an SVG that is 24 units wide. */
export function icon(path, className = "") {
  const [svg, line] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", true);
  line.setAttribute("d", path);
  svg.append(line);
  return svg;
}

/** Has a screen reader say `label` in place of what an element shows. */
export function described(element, label) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", label);
  return element;
}

/** What a player wrote, kept apart so that its direction of writing cannot turn its neighbours round. */
export const name = (text) => el("bdi", "", text);

export const noiseLine = (noise) => el("p", `noise-line on-${noise.kind}`, el("strong", "", noise.name), " ", noise.text);

/** A line for each word of a message. A language that is written without spaces has no count, and gets one. */
export const blanks = (count) => el("span", "blanks", ...Array.from({ length: count || 1 }, () => el("i")));

export function button(className, label = "", act = null) {
  return Object.assign(el("button", className, label), { onclick: act });
}

/** A button for what cannot be taken back: the first press only asks, and calls `warn`. */
export function twice(control, label, act, warn = () => {}) {
  let timer = 0;
  const ask = (asking) => {
    clearTimeout(timer);
    control.style.minWidth = asking ? `${control.offsetWidth}px` : ""; // so that it stays under the finger
    control.classList.toggle("asking", asking);
    control.textContent = asking ? words.sure : label;
    if (asking) timer = setTimeout(() => ask(false), SURE_MS);
  };
  control.addEventListener("click", () => {
    const sure = control.classList.contains("asking");
    ask(!sure);
    (sure ? act : warn)();
  });
  ask(false);
  return control;
}

export function showScreen(id) {
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== id;
}

export function toast(text, mood = "") {
  const id = $("workspace")?.hidden === false ? "toast" : "party-toast";
  write(id, text);
  $(id).dataset.mood = mood;
  clearTimeout(toastTimers[id]);
  toastTimers[id] = setTimeout(() => write(id, ""), TOAST_MS);
}

/** The address of the game's channel, if the bot has ever told this browser. */
export const wayBack = () => (/^https?:\/\//.test(recall("backUrl")) ? recall("backUrl") : null);

export function showWayBack(id, otherwise = null) {
  const url = wayBack() ?? otherwise;
  $(id).hidden = !url;
  if (url) $(id).href = url;
  write(id, wayBack() ? words.back : words.backToDiscord);
}

/** Not every browser can hyphenate every language, so a word that is too long for its box is set smaller. */
export function fitWords() {
  const boxes = [...document.querySelectorAll("main:not([hidden]) .fit")];
  for (const box of boxes) {
    box.style.fontSize = "";
    box.classList.add("unbroken");
  }
  // All are measured together and then all are changed, since an album has hundreds and each round is a layout.
  const tooWide = (box) => box.scrollWidth > box.clientWidth && sizeOf(box) - 1 >= SMALLEST_PX;
  for (let tight = boxes.filter(tooWide); tight.length; tight = tight.filter(tooWide)) {
    for (const [box, size] of tight.map((each) => [each, sizeOf(each)])) box.style.fontSize = `${size - 1}px`;
  }
  for (const box of boxes) box.classList.remove("unbroken");
}

const sizeOf = (box) => parseFloat(getComputedStyle(box).fontSize);

/** About how many Latin letters wide a text is. A Japanese one takes the room of two. */
export const letters = (text) => text.replace(/[\u3000-\ud7ff\uff00-\uff60]/g, "..").length;
