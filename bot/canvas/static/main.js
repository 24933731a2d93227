// Opens the link.

import * as api from "./api.js";
import { Drawing } from "./drawing.js";
import { recall, remember } from "./memory.js";
import { ruleFor } from "./noise.js";
import { Round } from "./round.js";
import { Saver } from "./saver.js";
import * as view from "./view.js";

const RETRY_MS = 1000;

async function patiently(request) {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof api.Unreachable || error instanceof api.Refused)) throw error;
      view.showEnding("unreachable", recall());
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

async function open() {
  const easel = await patiently(api.look);
  remember({ backUrl: easel.back_url });
  const firstSketch = easel.has_first_sketch ? await patiently(api.firstSketch) : null;
  const rule = ruleFor(easel.noise);
  const drawing = new Drawing(rule, easel.noise?.name, firstSketch);
  const saver = new Saver(drawing);
  // The sheet stays hidden until the saved work is in, or a spent card would start afresh.
  await patiently(() => saver.pull());
  view.showEasel(rule, firstSketch);
  new Round(drawing, saver, easel);
}

// The next round's link differs only in its fragment, so a browser would not load it by itself.
addEventListener("hashchange", () => location.reload());

open().catch((error) => {
  if (!(error instanceof api.Dead)) throw error;
  const { sent, backUrl } = recall();
  view.showEnding(sent ? "sent" : backUrl ? "over" : api.token ? "dead" : "noLink", { backUrl });
});
