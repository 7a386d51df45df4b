// The draws on a dead train come faster than a slow phone can show them, so several are shown at once.

import { state } from "./scene.js";
import { announce } from "./toast.js";

const BATCH_MS = 250;

/** Wrap `show`, which takes a frame's regions. It then gets a dead train's frames in batches. */
export function inBatches(show) {
  let waiting = new Map();
  let timer = null;

  function flush() {
    clearTimeout(timer);
    const regions = waiting;
    [waiting, timer] = [new Map(), null];
    show(regions);
  }

  return (regions) => {
    const { dead, event, position } = regions.get("state")?.firstElementChild.dataset ?? {};
    const overtaken = waiting.get("state")?.firstElementChild;
    // A draw that will never be shown by itself is still said to a screen reader.
    if (position && overtaken && ![position, state().position].includes(overtaken.dataset.position)) announce(overtaken.textContent);
    for (const [id, region] of regions) waiting.set(id, region);
    // A chat line is appended, and not swapped in, so a later frame must not replace it.
    if (dead !== undefined && event === "draw" && !regions.has("said")) timer ??= setTimeout(flush, BATCH_MS);
    else flush();
  };
}
