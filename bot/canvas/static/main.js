// Opens the link, and shows what the bot's view says: the sheet, or else a party's scene, or else an ending.

import { Connection } from "./connection.js";
import { $, fitWords, showWayBack, toast } from "./dom.js";
import { showEnding, showMessage } from "./ending.js";
import { isEdit } from "./marks.js";
import { recall, remember, token } from "./memory.js";
import { Party } from "./party.js";
import { Practice } from "./practice.js";
import { showWords } from "./show-words.js";
import { play } from "./sounds.js";
import { secondsLeft, secondsToGo, setTimer } from "./timer.js";
import { Visit } from "./visit.js";
import { Workspace } from "./workspace.js";

const TICK_MS = 200;
const CALM_ABOVE_SECONDS = 600;
// Coming back from a rest takes a moment, which is not worth a warning.
const OFFLINE_MS = 700;
const CANNOT_CONNECT_MS = 4000;
// Longer than a restart of the bot takes.
const LOST_MS = 45000;
const TICKING_SECONDS = 5;
// A player who is watching or saving a turn gets this long before the page follows a rematch.
const LINGER_MS = 15000;

const connection = new Connection(hear);
const workspace = new Workspace(connection);
const party = new Party(connection);
const practice = new Practice(connection);
const visit = new Visit(connection, party);
let view = null;
let ticked = 0;
let followBy = Infinity;

function hear(message) {
  if (message.type === "view") {
    view = message;
    setTimer(view.timer);
    if (view.back_url) remember("backUrl", view.back_url);
    followBy = view.follow ? Math.min(followBy, Date.now() + LINGER_MS) : Infinity;
    noteWhatWent();
    show();
  } else if (message.type === "done") {
    answered(message);
  } else if (message.type === "turns") {
    party.album.hear(message);
  } else if (message.type === "notSaved") {
    toast(message.refusal);
  } else {
    workspace.drawing.hear(message);
  }
  tick();
}

function answered({ request, refusal, solved }) {
  if (["guess", "sideguess"].includes(request.type)) party.box.answered(request, refusal, solved);
  if (request.type === "nextcard") return practice.answered(refusal);
  if (request.type === "report" && !refusal) toast(showWords.reported);
  if (isEdit(request)) workspace.drawing.answered(request, refusal);
  const last = recall("lastSheet");
  const closed = !view.sheet && request.sheet && request.sheet === last?.name;
  if (refusal && closed && isEdit(request)) {
    remember("lastSheet", { ...last, unseen: true, late: true });
    show();
  } else if (refusal && !closed) {
    toast(refusal);
  }
}

/** If a sheet closed while the page was cut off or shut, the player has not seen what went. */
function noteWhatWent() {
  const last = recall("lastSheet");
  if (last?.open && !view.sheet?.awaited) {
    remember("lastSheet", { ...last, open: false, unseen: view.first && !view.sheet });
  }
}

function show() {
  const { sheet, scene, ending } = view;
  const drawing = sheet && (sheet.awaited || !scene);
  workspace.show(drawing ? sheet : null);
  if (!drawing && scene) party.show(view);
  else if (drawing || !view.visit) party.hide();
  visit.show(view);
  practice.show(view.practice);
  if (!drawing && !scene && !view.practice && !view.visit) showEnding(ending);
  fitWords();
}

function tick() {
  const { closed, downFor, resting } = connection;
  const offline = downFor > OFFLINE_MS;
  const over = Boolean(view) && !view.sheet && !view.practice && !visit.goesOn && (!view.scene || view.scene.phase === "over");
  // A pause can end at any moment, so a short timer keeps the page awake even while it stands still.
  // So does the last screen, which a rematch can end.
  connection.calm = view?.timer ? secondsLeft() > CALM_ABOVE_SECONDS : Boolean(view) && !view.scene;
  if (view?.follow && (party.album.viewing === null || Date.now() > followBy)) location.replace(`#${view.follow}`);
  tickAloud();
  visit.tick();
  if (closed) showMessage(closed);
  else if (!view && downFor > CANNOT_CONNECT_MS) showMessage("cannotConnect");
  else if (!view && offline) showMessage("unreachable");
  else if (!$("workspace").hidden) workspace.tick(offline);
  else if (!$("party").hidden) party.tick(offline && !over);
  else if (!$("practice").hidden) practice.tick(offline);
  $("resting").hidden = !resting || over || Boolean(closed);
  $("lost").hidden = !view || over || downFor < LOST_MS || !navigator.onLine;
  if (!$("lost").hidden) showWayBack("lost-back");
}

/** Only for a player whom the table waits for. */
function tickAloud() {
  const second = Math.ceil(secondsToGo());
  const awaited = !$("workspace").hidden || party.guessing;
  if (awaited && second !== ticked && second > 0 && second <= TICKING_SECONDS) play("tick");
  ticked = second;
}

function start() {
  if (!/^[\w.~=-]{1,120}$/.test(token)) return showMessage(token ? "dead" : "noLink");
  connection.start();
  setInterval(tick, TICK_MS);
}

// The next round's link differs only in its fragment, so a browser would not load it by itself.
addEventListener("hashchange", () => location.reload());
addEventListener("resize", fitWords);
document.fonts.addEventListener("loadingdone", fitWords);

if ($("too-old").hidden) start();
