// Fetches sketches and their marks, which come by plain requests.

import { jittered } from "./connection.js";
import { described, el } from "./dom.js";
import { pass } from "./memory.js";

const PATIENCE_MS = 10000;
const RETRY_MS = 500;
const MOST_RETRY_MS = 8000;
const MOST_KEPT = 60;

// A quick tunnel carries 200 requests for all pages together, and an album has hundreds of pictures.
const lanes = [Promise.resolve(), Promise.resolve()];
const kept = new Map();

/**
 * Asks until the picture comes, and resolves to null once it is not `wanted`. One that the bot withholds is
 * asked for again too, since a short pause may be why. Say if the round is `over`.
 */
export async function fetchPicture(kind, round, wanted, over = false) {
  for (let tries = 0; ; tries++) {
    const turn = lanes.shift().then(() => (wanted() && !document.hidden ? ask(kind, round, tries, over) : null));
    lanes.push(turn.catch(() => null));
    const picture = await turn.then((file) => file && read(kind, file)).catch(() => null);
    if (!wanted()) return null;
    if (picture) return picture;
    await new Promise((resolve) => setTimeout(resolve, jittered(Math.min(MOST_RETRY_MS, RETRY_MS * 2 ** tries))));
  }
}

/** Fetch a picture of a round that is over before it is shown, so that it is there at once. */
export function fetchAhead(kind, round) {
  keptAnswer(kind, round, 1);
}

/** Call this on going on to another game, whose rounds have the same keys. */
export const forgetPictures = () => kept.clear();

/** A round that is over keeps its pictures, and a story shows some of them twice. */
function keptAnswer(kind, round, patience) {
  const name = `${kind}/${round}`;
  if (!kept.has(name)) {
    const answer = requestPicture(kind, round, patience).catch(() => ({}));
    kept.set(name, answer);
    answer.then(({ status }) => status === 200 || kept.delete(name));
    if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  }
  return kept.get(name);
}

export function requestPicture(kind, round, patience = 1) {
  return fetch(`picture/${kind}/${round}`, {
    headers: { Authorization: `Bearer ${pass.token}` },
    signal: AbortSignal.timeout(PATIENCE_MS * patience),
  }).then(async (response) => ({ status: response.status, file: await response.blob() }));
}

async function ask(kind, round, tries, over) {
  const { status, file } = await (over ? keptAnswer : requestPicture)(kind, round, Math.min(4, 1 + tries));
  return status === 200 ? file : null;
}

const read = async (kind, file) => (kind === "marks" ? JSON.parse(await file.text()) : createImageBitmap(file));

/**
 * A canvas that fills itself, and calls `then`. `kind` is "drawn", "received" or "tile".
 * With `lazy`, which is the element that it scrolls in, it waits until it is about to be seen.
 */
export function sketch(kind, round, label, { widest = Infinity, lazy = null, over = false, then = () => {} } = {}) {
  const canvas = described(el("canvas", "sketch loading"), label);
  canvas.width = canvas.height = 1;
  let near = !lazy;
  const observer = new IntersectionObserver(
    (entries) => {
      near = entries.at(-1).isIntersecting;
      load();
    },
    { root: lazy, rootMargin: "0px 0px 50% 0px" },
  );
  async function load() {
    const wanted = () => near && canvas.isConnected && canvas.classList.contains("loading");
    const picture = await fetchPicture(kind, round, wanted, over);
    if (!picture) return;
    observer.disconnect();
    paint(canvas, picture, widest);
    then();
  }
  if (lazy) observer.observe(canvas);
  else load();
  return canvas;
}

function paint(canvas, picture, widest) {
  const scale = Math.min(1, widest / picture.width);
  canvas.width = picture.width * scale;
  canvas.height = picture.height * scale;
  const context = canvas.getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  canvas.style.setProperty("--ratio", picture.width / picture.height);
  picture.close();
  canvas.classList.remove("loading");
}
