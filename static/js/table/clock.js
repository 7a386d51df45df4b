// Counts down to the server's deadlines, on the server's time.

import { state } from "./scene.js";

const SHORT_SECONDS = 5;
const TICK_MS = 250;

let serverNow = 0;
let heardAt = 0;

const isCutOff = () => !document.getElementById("reconnecting").hidden;

/** While the server cannot be reached nobody knows the time left: if it is down, it gives it back. */
export function runClocks() {
  // A frame can repeat the time at which its regions were drawn.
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
