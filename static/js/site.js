// Every page loads this.

import { parseFrame, swapRegions } from "./frames.js";
import "./guard.js";
import { Line } from "./line.js";
import { guideChoices } from "./new-table.js";
import "./salt.js";
import { followSeek } from "./seek.js";
import "./trouble.js";
import "./zone.js";

const seekBar = document.getElementById("seek");
if (seekBar) followSeek(seekBar);

const newTable = document.getElementById("new-table");
if (newTable) guideChoices(newTable);

if (document.getElementById("lobby")) {
  new Line("/ws/lobby/", { pingAfterMs: 8000, onFrame: (html) => swapRegions(parseFrame(html)) });
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copies]");
  if (!button) return;
  const input = document.getElementById(button.dataset.copies);
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Plain HTTP has no navigator.clipboard. Failing this too, the text is left selected.
    if (!document.execCommand("copy")) return;
  }
  button.textContent = button.dataset.done;
});
