// Mouse, touch and stylus, turned into one pen on the sheet. Two fingers zoom and pan.

import { $ } from "./dom.js";
import { SIDE } from "./marks.js";
import { zoom } from "./zoom.js";

const PALM_MS = 5000; // for this long after a stylus was near, one touch is the hand that holds it
const PINCH_MS = 700; // two touches are a pinch much sooner
const ERASER_END = 32; // in PointerEvent.buttons

/**
 * Calls `pen.down(point, erasing)`, which says whether it began a mark, then `move`, and `lift` or `cancel`.
 * `cancel` says whether the mark was young enough to vanish.
 */
export function followPointer(pen) {
  const on = (type, listener) => $("sheet").addEventListener(type, listener, { passive: false });
  const fingers = new Map(); // the last event of each, by its id
  let held = null; // the pointerdown event of the mark being made
  let stylusSeen = -Infinity;

  function pointOf(event, box = $("ink").getBoundingClientRect()) {
    return {
      x: ((event.clientX - box.left) / box.width) * SIDE,
      y: ((event.clientY - box.top) / box.height) * SIDE,
      time: event.timeStamp,
      pressure: event.pointerType === "pen" ? event.pressure : undefined,
    };
  }

  function isPalm(event) {
    if (event.pointerType === "pen") {
      stylusSeen = event.timeStamp;
      fingers.clear();
    }
    return event.pointerType === "touch" && event.timeStamp - stylusSeen < PALM_MS;
  }

  /** The middle of the first two fingers, and how far apart they are. */
  function pinch() {
    const [a, b] = fingers.values();
    const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
    return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, spread };
  }

  on("pointerdown", (event) => {
    const erasing = Boolean(event.buttons & ERASER_END);
    const touch = event.pointerType === "touch";
    if (touch && event.isPrimary) fingers.clear();
    if (touch && event.timeStamp - stylusSeen > PINCH_MS) fingers.set(event.pointerId, event);
    if (isPalm(event) || (event.button !== 0 && !erasing)) return;
    // The first finger of a pinch lands before the second, and the hand often lands before the stylus.
    if (held?.pointerType === "touch" && (pen.cancel() || !touch)) {
      pen.lift();
      held = null;
    }
    if (touch && fingers.size > 1) return pen.hover(null);
    if (held) return;
    pen.hover(pointOf(event));
    if (!pen.down(pointOf(event), erasing)) return;
    held = event;
    $("sheet").setPointerCapture(event.pointerId);
  });

  on("pointermove", (event) => {
    const palm = isPalm(event);
    if (fingers.has(event.pointerId)) {
      const before = !held && fingers.size > 1 && pinch();
      fingers.set(event.pointerId, event);
      if (before) return zoom(pinch().spread / before.spread, before, pinch());
    }
    if (event.pointerId === held?.pointerId) {
      // Browsers offer the points between frames only on https.
      const between = event.getCoalescedEvents?.() ?? [];
      const box = $("ink").getBoundingClientRect();
      pen.move((between.length ? between : [event]).map((each) => pointOf(each, box)));
    } else if (held || palm) {
      return;
    }
    pen.hover(pointOf(event));
  });

  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
    on(type, (event) => {
      fingers.delete(event.pointerId);
      if (event.pointerId !== held?.pointerId) return;
      held = null;
      if (type === "pointercancel") pen.cancel();
      pen.lift();
    });
  }

  on("pointerleave", () => pen.hover(null));

  // A pinch on a touchpad comes as the wheel with Ctrl.
  on("wheel", (event) => {
    event.preventDefault();
    if (held) return;
    if (event.ctrlKey) zoom(Math.exp(-Math.sign(event.deltaY) * Math.min(0.25, Math.abs(event.deltaY) / 100)), event);
    else zoom(1, event, { clientX: event.clientX - event.deltaX, clientY: event.clientY - event.deltaY });
  });

  // touch-action does not stop iOS's magnifier, nor the menu of a long press.
  for (const type of ["touchstart", "touchmove", "contextmenu"]) on(type, (event) => event.preventDefault());
}
