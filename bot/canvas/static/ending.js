// The screen that says why there is nothing to draw, and shows what went.

import { $, el, rebuild, showScreen, showWayBack, write } from "./dom.js";
import { recall } from "./memory.js";
import { sketch } from "./pictures.js";
import { words } from "./words.js";

const DISCORD = "https://discord.com/app";

export function showEnding({ how, round }) {
  const { sentAs = "sentForYou", late } = recall("lastSheet") ?? {};
  showMessage(how === "sent" ? (late ? "sentInPart" : sentAs) : how, how === "sent" ? round : null);
}

/** `ending` is a key of `words.endings`, and `round` is that of the sketch that went. */
export function showMessage(ending, round = null) {
  const [title, text] = words.endings[ending];
  const changed = $("ending").hidden || $("ending-title").textContent !== title;
  document.title = title;
  write("ending-title", title);
  write("ending-text", text);
  rebuild("pictures", round, () => [figure(round)]);
  showWayBack("back", ending === "cannotConnect" ? DISCORD : null);
  $("reload").hidden = !["outOfDate", "tooManyPages"].includes(ending);
  $("reload").onclick = () => location.reload();
  showScreen("ending");
  if (changed) $("ending-title").focus();
}

function figure(round) {
  return el("figure", "", sketch("drawn", round, words.ownSketch), el("figcaption", "", words.ownSketch));
}
