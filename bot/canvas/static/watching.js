// What the big screen and the desk share: a link that is watched for hours without a touch.

import { Connection } from "./connection.js";
import { $, write } from "./dom.js";
import { pass } from "./memory.js";
import { forgetPictures } from "./pictures.js";
import { screenWords as words } from "./screen-words.js";
import { setTimer, showTimer } from "./timer.js";

const TICK_MS = 200;
const OFFLINE_MS = 1500;
// A full link may have room again by then.
const CROWDED_MS = 30000;

export class Watching {
  connection = new Connection((message) => this.#hear(message));
  /** The latest view, or null. */
  view = null;
  #page;
  #cameAt = 0;
  #closedAt = 0;
  #awake = null;

  /** `page.show()` is called after each view and several times a second, and `page.hear` with other messages. */
  constructor(page) {
    this.#page = page;
  }

  start() {
    this.#keep(pass.token);
    addEventListener("hashchange", () => location.reload());
    if (pass.token) this.connection.start();
    setInterval(() => this.#tick(), TICK_MS);
    this.#tick();
  }

  /** The seconds since the view came. */
  get age() {
    return (performance.now() - this.#cameAt) / 1000;
  }

  /** Why there is no game to show, as a key of `screenWords.endings`, or null. */
  get ending() {
    if (!pass.token) return "noLink";
    return this.connection.closed ?? (this.view ? (this.view.ending?.how ?? null) : "unreachable");
  }

  follow() {
    this.#keep(this.view.follow);
    this.view = null;
    forgetPictures();
    this.connection.reopen();
  }

  /** `status` gives way to the news that the line is down. */
  showBar(heading, status, timed) {
    write("heading", heading);
    write("status", this.view && !this.ending && this.connection.downFor > OFFLINE_MS ? words.reconnecting : status);
    $("party-timer").hidden = !(timed && this.view.timer);
    if ($("party-timer").hidden) document.title = "VisLang";
    else showTimer("party-timer");
  }

  /** The address bar may be in a stream's picture, so the token leaves it. A reload finds it in the tab's history. */
  #keep(token) {
    pass.token = token;
    history.replaceState({ token }, "", location.pathname + location.search);
  }

  #hear(message) {
    if (message.type !== "view") return this.#page.hear(message);
    [this.view, this.#cameAt] = [message, performance.now()];
    setTimer(message.timer);
    this.#tick();
  }

  #tick() {
    const { connection } = this;
    if (connection.closed !== "tooManyPages") this.#closedAt = Date.now();
    else if (Date.now() - this.#closedAt > CROWDED_MS) connection.reopen();
    connection.calm = this.ending === "gameOver";
    this.#stayAwake(!this.ending && !document.hidden);
    this.#page.show();
  }

  /** A browser may refuse, and has no wake lock at all without HTTPS. */
  #stayAwake(wanted) {
    if (wanted) {
      this.#awake ??= navigator.wakeLock?.request("screen").catch(() => null);
    } else {
      this.#awake?.then((lock) => lock?.release());
      this.#awake = null;
    }
  }
}
