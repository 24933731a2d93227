// The show on a player's page: the turn that is on, how far the show has got, and the dealer's controls.

import { $, button, icon, rebuild, twice } from "./dom.js";
import { showWords as words } from "./show-words.js";
import { play } from "./sounds.js";
import { showProgress, StoryPlayer } from "./story.js";

const ICONS = { back: "M18 5v14L8 12zM6 5v14", hold: "M8 5v14M16 5v14", goOn: "M7 4v16l13-8z", forth: "M6 5v14l10-7zM18 5v14" };

export class ShowScreen {
  #connection;
  #player;
  #scene = null;

  constructor(connection) {
    this.#connection = connection;
    this.#player = new StoryPlayer({
      applaud: (round, guess) => connection.request({ type: "applaud", round, guess }),
      report: (round) => connection.request({ type: "report", round }),
      // Only for one's own rounds, since a class has forty phones in one room.
      heard: ({ outcome, drew, guessed }) => outcome === "received" && (drew || guessed) && play("found"),
    });
    $("show").append(this.#player.element);
    for (const control of ["back", "hold", "forth"]) {
      const steer = () => this.#steer(control === "hold" && this.#scene.show.held ? "goOn" : control);
      $("show-controls").append(Object.assign(button("", "", steer), { id: `show-${control}` }));
    }
    const end = () => connection.request({ type: "endshow", wave: this.#scene.wave });
    $("show-controls").append(twice(button("small"), words.endShow, end));
  }

  /** `scene` is null unless the show is on the screen. `age` is the seconds since it came. */
  show(scene, age) {
    this.#scene = scene;
    const show = scene?.show;
    $("show").hidden = !show?.turn;
    $("show-controls").hidden = !show || !scene.deals || scene.away || Boolean(scene.halt);
    showProgress(show?.turn && [show.place, show.staged]);
    if (show?.turn) this.#player.follow(show, age);
    else this.#player.clear();
    if (!show) return;
    for (const [id, control] of [["back", "back"], ["hold", show.held ? "goOn" : "hold"], ["forth", "forth"]]) {
      rebuild(`show-${id}`, control, () => [icon(ICONS[control])]);
      $(`show-${id}`).setAttribute("aria-label", ($(`show-${id}`).title = words.controls[control]));
    }
    $("show-hold").classList.toggle("asking", show.held);
  }

  #steer(control) {
    const { wave, show } = this.#scene;
    this.#connection.request({ type: "steer", wave, control, at: show.at }, { fleeting: true });
  }
}
