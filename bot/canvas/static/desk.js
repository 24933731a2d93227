// The desk of a dealer who only deals: every sheet as it is drawn, with Take down, and the show with its controls.

import { Tile, takeDownButton } from "./desk-tile.js";
import { $, arrange, rebuild, toast, write } from "./dom.js";
import { isEdit } from "./marks.js";
import { ShowScreen } from "./party-show.js";
import { partyWords } from "./party-words.js";
import { scoreTable } from "./scores.js";
import { screenWords as words } from "./screen-words.js";
import { showWords } from "./show-words.js";
import { Watching } from "./watching.js";

const watching = new Watching({ show, hear });
const showScreen = new ShowScreen(watching.connection);
const takeDown = (round) => watching.connection.request({ type: "takedown", round }, { fleeting: true });
let tiles = new Map(); // by round
let shown = null; // the view that the tiles and the show have

/** The round that the show is telling, or 0. */
const onStage = () => shown?.scene?.show?.beats[shown.scene.show.beat].round ?? 0;
const stageButton = takeDownButton(onStage, takeDown);

function hear(message) {
  if (message.refusal) toast(message.refusal);
  else if (message.type === "marks" || isEdit(message)) for (const tile of tiles.values()) tile.hear(message);
}

function show() {
  if (watching.view?.follow) return watching.follow();
  const ending = watching.ending ?? (watching.view.desk ? null : "gameOver");
  const view = ending ? null : watching.view;
  if (view !== shown) showView((shown = view));
  for (const tile of tiles.values()) tile.paint();
  // While a game that is over has its scores, the link still leads on to a rematch.
  const scores = ending === "gameOver" && watching.view.scene?.scores;
  rebuild("final-scores", scores, () => [scoreTable(scores)]);
  if (ending) {
    write("note", ending === "unreachable" || scores ? "" : words.newLink);
    return watching.showBar(words.endings[ending], "", false);
  }
  const { halt, show: beat, phase } = view.scene;
  write("note", view.desk.length ? words.onlyForYou : words.noSheetsYet);
  watching.showBar(words.desk, halt ? partyWords.paused : beat?.held ? showWords.held : "", phase !== "show" || beat?.held);
}

function showView(view) {
  $("desk").classList.toggle("showing", Boolean(view?.scene.show?.turn));
  showScreen.show(view?.scene ?? null, watching.age);
  const sheets = view?.desk ?? [];
  $("sheets").classList.toggle("few", sheets.length < 13);
  stageButton.disabled = !sheets.some((sheet) => sheet.key === onStage() && sheet.can_take_down);
  tiles = new Map(sheets.map(({ key }) => [key, tiles.get(key) ?? new Tile(key, takeDown)]));
  arrange("sheets", [...tiles.values()].map((tile) => tile.element));
  for (const sheet of sheets) tiles.get(sheet.key).show(sheet, sheet.key === onStage());
}

if ($("too-old").hidden) {
  $("show-controls").append(stageButton);
  watching.start();
}
