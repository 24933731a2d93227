// A thin Discord client: it shows what the demo's server renders, and passes on what the visitor does.
import { Pane } from "./pane.js";

const POLL_MS = 300;
const GONE = "The demo is not running. Start it again in the terminal, and open the address that it prints.";

const $ = (id) => document.getElementById(id);
const modal = $("modal");
const panes = [new Pane("channel", "Message #vislang", send), new Pane("dms", "Message VisLang", send)];
let version = "";

async function send(path, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  try {
    const { refusal, form } = await (await fetch(path, { method: "POST", body })).json();
    if (refusal) return refusal;
    if (form) openForm(form);
    else if (path === "submit") modal.close();
    return "";
  } catch {
    return "The demo did not answer. Is it still running in the terminal?";
  }
}

function openForm(html) {
  modal.querySelector(".fields").innerHTML = html;
  modal.querySelector(".refusal").textContent = "";
  modal.close();
  modal.showModal();
}

async function poll() {
  try {
    const answer = await (await fetch(`view?seen=${version}`)).json();
    if (answer.view) show(answer.view);
    showNotice(answer.notice);
    version = answer.version;
    countDown(answer.now);
  } catch {
    $("hint").textContent = GONE;
    showNotice(null);
    version = "";
  }
  setTimeout(poll, POLL_MS);
}

function show(view) {
  if ($("hint").textContent !== view.hint) $("hint").textContent = view.hint;
  $("big-screen").hidden = !view.screen;
  if (view.screen) $("big-screen").href = view.screen;
  if ($("seat").dataset.shown !== view.seat) {
    const option = ({ id, name }) => new Option(id === view.seat ? name : `${name} (scripted)`, id, false, id === view.seat);
    $("seat").replaceChildren(...view.seats.map(option));
    $("seat").dataset.shown = view.seat;
  }
  $("seat").parentElement.hidden = view.seats.length < 2;
  document.body.classList.toggle("no-dms", !view.usesDms && !view.panes.dms.messages.length);
  for (const pane of panes) pane.show(view.panes[pane.name]);
}

function showNotice(notice) {
  $("notice").hidden = !notice;
  if (!notice) return;
  const [text, button, bar] = $("notice").children;
  $("notice").classList.toggle("failed", notice.failed);
  text.ariaLive = notice.working ? "off" : "polite"; // Otherwise every megabyte would be read out.
  if (text.textContent !== notice.text) text.textContent = notice.text;
  if (button.textContent !== notice.label) button.textContent = notice.label;
  button.hidden = !notice.label;
  button.value = notice.action;
  button.classList.toggle("primary", !notice.working);
  bar.hidden = !notice.working;
  if (notice.share === null) bar.removeAttribute("value");
  else bar.value = notice.share;
}

const relative = new Intl.RelativeTimeFormat(document.documentElement.lang);

function countDown(now) {
  for (const time of document.querySelectorAll("time")) {
    const left = Math.round(time.dataset.at - now);
    const [unit, size] = Math.abs(left) > 7200 ? ["hour", 3600] : Math.abs(left) > 200 ? ["minute", 60] : ["second", 1];
    const text = relative.format(Math.round(left / size), unit);
    if (time.textContent !== text) time.textContent = text;
  }
}

function openPane() {
  const open = location.hash === "#dms" ? "dms" : "channel";
  for (const pane of panes) pane.setOpen(pane.name === open);
}

modal.querySelector("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target, submitter } = event;
  submitter.disabled = true;
  const refusal = await send("submit", Object.fromEntries(new FormData(target)));
  modal.querySelector(".refusal").textContent = refusal;
  submitter.disabled = false;
});
$("cancel").addEventListener("click", () => modal.close());
$("seat").addEventListener("change", ({ target }) => send("sit", { seat: target.value }));
$("notice").querySelector("button").addEventListener("click", async ({ target }) => {
  const action = target.value;
  target.disabled = true;
  await send("notice", { action });
  target.disabled = false;
  if (action === "skip") panes[0].showNewest();
  if (action === "play") location.hash = "#channel";
});
addEventListener("hashchange", openPane);

// The second click of a double click would press again, or land on whatever the first has brought up.
let pressed = false;
function ignoreSecondClick(event) {
  if (event.detail < 2) pressed = Boolean(event.target.closest("button, a, img"));
  else if (pressed) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}
for (const type of ["mousedown", "click"]) addEventListener(type, ignoreSecondClick, { capture: true });

// The canvas's back link opens this page in the canvas's tab. Close that tab to return to the original one.
if (location.hash === "#back" && opener) {
  opener.location = `${location.origin}/#channel`;
  close();
}
openPane();
poll();
