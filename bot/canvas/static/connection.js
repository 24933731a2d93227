// The page's one WebSocket, and the requests that the bot has not answered yet.
// bot/engine/pages/protocol.py describes the messages.

import { forget, pass, recall, recallAll, remember } from "./memory.js";

const WATCH_MS = 250;
const PING_MS = 20000;
// A line that leaves a request unanswered for this long is dead. After a failure a slow line gets longer.
const PATIENCE_MS = 8000;
const MOST_PATIENCE_MS = 30000;
const RETRY_MS = 500;
const MOST_RETRY_MS = 4000;
const HIDDEN_RETRY_MS = 30000;
// A quick tunnel carries 200 connections for all pages together, so a page that needs none lets it go.
const HIDDEN_MS = 5000;
const IDLE_MS = 120000;
const CLOSED = { 4000: "dead", 4001: "outOfDate", 4002: "tooManyPages" };

/** About so long. Pages that were cut off together must not come back together. */
export const jittered = (ms) => ms * (0.5 + Math.random());

export const randomId = () => 1 + Math.floor(Math.random() * 2 ** 40);

const byNumber = (a, b) => a.n - b.n;

export class Connection {
  /** Oldest first. They are kept in the browser too. */
  unanswered = recallAll("request:").sort(byNumber);
  /** Whether a view has come on this socket, so that what the page shows is up to date. */
  live = false;
  /** Set by the page while nothing is going to happen soon. */
  calm = false;
  /** The name of an ending, once the bot has closed the socket for good. */
  closed = null;
  #hear;
  #socket = null;
  #number = this.unanswered.at(-1)?.n ?? 0;
  #fleeting = new Set();
  #failures = 0; // in a row
  #retryAt = 0;
  #downSince = Date.now();
  #waitingSince = 0;
  #spokeAt = 0;
  #touchedAt = Date.now();
  #hiddenAt = Date.now();

  /** `hear` gets each message from the bot. A `done` comes with its `request`, and a socket's `first` view says so. */
  constructor(hear) {
    this.#hear = hear;
  }

  start() {
    for (const type of ["pointerdown", "pointermove", "keydown", "wheel", "focus"]) {
      addEventListener(type, () => (this.#touchedAt = Date.now()), { capture: true, passive: true });
    }
    addEventListener("offline", () => this.#fail());
    addEventListener("online", () => (this.#retryAt = 0));
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return void (this.#hiddenAt = Date.now());
      // A phone freezes a hidden page, and its socket may have died meanwhile.
      if (Date.now() - this.#hiddenAt > HIDDEN_MS) this.#letGo();
      [this.#touchedAt, this.#retryAt] = [Date.now(), 0];
      this.#watch();
    });
    setInterval(() => this.#watch(), WATCH_MS);
    this.#watch();
  }

  /** Begin again with a new socket, also after the bot has closed one for good. */
  reopen() {
    this.#letGo();
    [this.closed, this.#retryAt] = [null, 0];
    this.#watch();
  }

  /** For how many milliseconds the page has been trying to connect. */
  get downFor() {
    return this.live || this.resting ? 0 : Date.now() - this.#downSince;
  }

  get resting() {
    if (this.unanswered.length) return false;
    if (document.hidden) return Date.now() - this.#hiddenAt > HIDDEN_MS;
    return this.calm && Date.now() - this.#touchedAt > IDLE_MS;
  }

  /** A `fleeting` request holds only for this moment, and is not sent again after a break. */
  request(fields, { fleeting = false } = {}) {
    // Numbered by the clock, so that the requests of two tabs are kept apart and in order.
    this.#number = Math.max(this.#number + 1, Date.now() * 1000 + (randomId() % 1000));
    const request = { ...fields, n: this.#number };
    if (this.live && !this.unanswered.length) this.#waitingSince = Date.now();
    this.unanswered.push(request);
    if (fleeting) this.#fleeting.add(request);
    else remember(`request:${request.n}`, request);
    if (this.#socket?.readyState === WebSocket.OPEN) this.#say(request);
  }

  #watch() {
    const now = Date.now();
    const patience = Math.min(MOST_PATIENCE_MS, PATIENCE_MS * (1 + this.#failures));
    if (this.closed || this.resting) {
      this.#letGo();
    } else if (!this.#socket) {
      if (now >= this.#retryAt) this.#open();
    } else if (!this.live || this.unanswered.length) {
      if (now - this.#waitingSince > patience) this.#fail();
    } else if (now - this.#spokeAt > PING_MS) {
      this.request({ type: "ping" }, { fleeting: true });
    }
  }

  #open() {
    const url = new URL(`socket${location.search}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#waitingSince = Date.now();
    this.#socket = Object.assign(new WebSocket(url), {
      onopen: () => this.#greet(),
      onmessage: ({ data }) => this.#receive(JSON.parse(data)),
      onclose: ({ code }) => {
        this.closed = CLOSED[code] ?? null;
        if (this.closed === "outOfDate") this.#blame(this.unanswered[0]);
        this.#fail();
      },
    });
  }

  /** Another tab may have delivered some of the requests by now, or added the Undo of one. */
  #greet() {
    this.unanswered = [...recallAll("request:"), ...this.#fleeting].sort(byNumber);
    for (const message of [{ type: "hello", token: pass.token }, ...this.unanswered]) this.#say(message);
  }

  #say(message) {
    this.#spokeAt = Date.now();
    this.#socket.send(JSON.stringify(message));
  }

  #receive(message) {
    this.#waitingSince = Date.now();
    if (message.again) {
      this.#fail();
      return this.#hear({ type: "notSaved", refusal: message.refusal });
    }
    if (message.type === "view") [message.first, this.live] = [!this.live, true];
    if (message.type === "done") message.request = this.#settle(message.n);
    if (message.request || !this.unanswered.length) this.#failures = 0;
    this.#hear(message);
  }

  #settle(n) {
    const request = this.unanswered.find((each) => each.n === n);
    this.unanswered = this.unanswered.filter((each) => each !== request);
    this.#fleeting.delete(request);
    forget(`request:${n}`);
    return request;
  }

  /** A request that the bot cannot read even after a reload is given up, or it would block the link for good. */
  #blame(request) {
    if (request && recall("unreadable") === request.n) this.#settle(request.n);
    remember("unreadable", request?.n);
  }

  #fail() {
    if (this.live) this.#downSince = Date.now();
    this.#hangUp();
    const wait = Math.min(document.hidden ? HIDDEN_RETRY_MS : MOST_RETRY_MS, RETRY_MS * 2 ** this.#failures++);
    this.#retryAt = Date.now() + jittered(wait);
  }

  #letGo() {
    this.#hangUp();
    [this.#downSince, this.#failures] = [Date.now(), 0];
  }

  #hangUp() {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    [this.#socket, this.live] = [null, false];
    for (const { n } of this.#fleeting) this.#settle(n);
  }
}
