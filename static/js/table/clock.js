// Counts down to the server's deadlines, on the server's time.

import { state } from "./scene.js";

const SHORT_SECONDS = 5;
const TICK_MS = 250;

let serverNow = 0;
let heardAt = 0;

const isCutOff = () => !document.getElementById("reconnecting").hidden;

/** Update the countdowns. They show a dash while the server is unreachable, as it gives back time lost to downtime. */
export function runClocks() {
  // A frame can repeat an old timestamp, so resynchronise only on a newer one.
  if (Number(state().now) > serverNow) {
    serverNow = Number(state().now);
    heardAt = Date.now();
  }
  const now = serverNow + (Date.now() - heardAt) / 1000;
  for (const clock of document.querySelectorAll(".countdown")) {
    const seconds = Math.max(0, Math.ceil(clock.dataset.deadline - now));
    clock.firstElementChild.textContent = isCutOff() ? "–" : Math.ceil(seconds / (clock.firstElementChild.dataset.unit ?? 1));
    clock.classList.toggle("is-short", seconds <= SHORT_SECONDS && !isCutOff());
  }
}

setInterval(runClocks, TICK_MS);
