// A button that applauds with one tap, and shows the table's applause as it comes in.

import { button, el, icon, stillness } from "./dom.js";
import { showWords as words } from "./show-words.js";

// Drawn, since a device may have no emoji. The second hand is its shadow.
const HAND =
  "M8 14V8a1.4 1.4 0 0 1 2.8 0v4-5a1.4 1.4 0 0 1 2.8 0v5-4.4a1.4 1.4 0 0 1 2.8 0V12.5 9.5a1.3 1.3 0 0 1 2.6 0V16" +
  "a6 6 0 0 1-11 3.3l-3.2-4.8a1.5 1.5 0 0 1 2.4-1.7zM12.5 3V.8M8 3.8 6.8 1.8M17 3.8l1.2-2";
const MOST_AT_ONCE = 5;

export const hands = (className = "") => icon(HAND, `hands ${className}`);

export class Clapper {
  element = button("clap");
  #count = el("span", "claps");
  #shown = null;
  #pressed = false;

  /** Without `applaud` it only shows the count. `content` is what is applauded, if that is on the button. */
  constructor(applaud, ...content) {
    this.element.append(...content, el("span", "tally", hands(), el("span", "spoken", words.applaud), this.#count));
    // The box for guesses keeps the focus, and with it the keyboard.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    this.element.onclick = () => {
      if (!this.#shown.open || !applaud) return;
      this.#pressed = true;
      this.show(this.#shown);
      applaud();
    };
  }

  /** It takes the protocol's `Applause`. A press counts at once, before the bot has heard of it. */
  show(applause) {
    const { count, given, open } = this.#pressed && applause.open ? withOwn(applause) : applause;
    const before = this.#shown;
    if (before?.count === count && before.open === open) return this.element;
    this.#shown = { count, given, open };
    this.#count.textContent = count || "";
    this.element.classList.toggle("open", open);
    this.element.classList.toggle("silent", !open && !count);
    this.element.setAttribute("aria-pressed", given);
    this.element.tabIndex = open ? 0 : -1;
    const more = before && !stillness.matches ? Math.min(count - before.count, MOST_AT_ONCE) : 0;
    for (let i = 0; i < more; i++) this.#rise(i);
    return this.element;
  }

  #rise(place) {
    const rising = hands("rising");
    this.element.append(rising);
    const end = `translate(${Math.random() * 3 - 2}em, -4em) rotate(${Math.random() * -60}deg) scale(1.9)`;
    const frames = [{ opacity: 1 }, { opacity: 1, offset: 0.6 }, { opacity: 0, transform: end }];
    rising.animate(frames, { duration: 900, delay: 110 * place, easing: "ease-out" }).onfinish = () => rising.remove();
  }
}

export const withOwn = ({ count }) => ({ count: count + 1, given: true, open: false });
