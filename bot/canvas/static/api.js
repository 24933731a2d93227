// Requests to the bot. bot/canvas/api.py describes them.

export const token = location.hash.slice(1);

const VERSION = "Draft-Version";
const READ_MS = 8000;
const TRANSFER_MS = 30000;

export class Dead extends Error {}
/** Another tab has saved work that this one has not seen. */
export class Behind extends Error {}
/** The message is the bot's, for the player. */
export class Refused extends Error {}
/** Worth trying again: no connection, a proxy with no bot behind it, or too many requests. */
export class Unreachable extends Error {}

export async function look() {
  const { body } = await request("look", { patience: READ_MS });
  try {
    return JSON.parse(await body.text());
  } catch {
    throw new Unreachable(); // some other page answered, such as a network's sign-in
  }
}

export async function firstSketch() {
  return pictureIn(await request("first-sketch"));
}

export async function strokes() {
  const { body, version } = await request("strokes");
  return { text: await body.text(), version };
}

/** Returns the new version. */
export async function save(text, picture, version) {
  const body = new Blob([text, "\n", picture ?? ""]);
  return (await request("draft", { method: "PUT", body, version })).version;
}

/** Returns the picture as it would be received in practice, and otherwise null. */
export async function send(picture, version) {
  return pictureIn(await request("send", { method: "POST", body: picture, version }));
}

function pictureIn({ body }) {
  return body.size ? createImageBitmap(body) : null;
}

async function request(path, { method, body, version = "", patience = TRANSFER_MS } = {}) {
  if (!/^[\w.~=-]+$/.test(token)) throw new Dead();
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  const headers = { Authorization: `Bearer ${token}`, [VERSION]: version };
  let response, answer;
  try {
    response = await fetch(`api/${path}`, { method, body, headers, signal: stop.signal });
    answer = await response.blob();
  } catch {
    throw new Unreachable();
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return { body: answer, version: response.headers.get(VERSION) ?? "" };
  if (response.status === 410) throw new Dead();
  if (response.status === 409) throw new Behind();
  if ([413, 422, 423].includes(response.status) && answer.type.startsWith("application/json")) {
    throw new Refused(JSON.parse(await answer.text()).refusal);
  }
  throw new Unreachable();
}
