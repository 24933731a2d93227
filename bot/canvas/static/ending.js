// The screen that says why there is nothing to draw, and shows what went.

import { $, el, rebuild, showScreen, showWayBack, write } from "./dom.js";
import { recall } from "./memory.js";
import { sketch } from "./pictures.js";
import { words } from "./words.js";

const DISCORD = "https://discord.com/app";

export function showEnding({ how, round }) {
  const { sentAs = "sentForYou", late } = recall("lastSheet") ?? {};
  const kinds = { sent: ["drawn"], practised: ["drawn", "received"] }[how];
  showMessage(how === "sent" ? (late ? "sentInPart" : sentAs) : how, kinds && { kinds, round });
}

/** `ending` is a key of `words.endings`. */
export function showMessage(ending, pictures = null) {
  const [title, text] = words.endings[ending];
  const changed = $("ending").hidden || $("ending-title").textContent !== title;
  document.title = title;
  write("ending-title", title);
  write("ending-text", text);
  rebuild("pictures", pictures, ({ kinds, round }) => kinds.map((kind) => figure(kind, round)));
  showWayBack("back", ending === "cannotConnect" ? DISCORD : null);
  $("reload").hidden = !["outOfDate", "tooManyPages"].includes(ending);
  $("reload").onclick = () => location.reload();
  showScreen("ending");
  if (changed) $("ending-title").focus();
}

function figure(kind, round) {
  const [label, caption] = kind === "drawn" ? [words.ownSketch, words.ownSketch] : [words.ownSketchReceived, words.wouldGet];
  return el("figure", "", sketch(kind, round, label), el("figcaption", "", caption));
}
