// Counts the timer down, and pages through lists that are longer than the screen.

import { swapRegions } from "./frames.js";
import { watchEvent } from "./watch.js";

const PAGE_MS = 8000;
// The timer ends at a time on the server's clock, and the projector's own clock may be wrong.
const behindMs = 1000 * document.getElementById("main").dataset.now - Date.now();

let page = 0;

function tick() {
  const timer = document.getElementById("timer");
  if (!timer) return;
  const seconds = Math.max(0, Math.round(timer.dataset.endsAt - (Date.now() + behindMs) / 1000));
  timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  timer.classList.toggle("is-up", !seconds);
}

function turn() {
  for (const list of document.querySelectorAll(".rolls")) {
    const step = 0.85 * list.clientHeight;
    const pages = 1 + Math.ceil((list.scrollHeight - list.clientHeight) / step);
    list.scrollTop = (page % pages) * step;
  }
}

tick();
setInterval(tick, 250);
setInterval(() => turn(++page), PAGE_MS);
watchEvent({
  show(regions) {
    if (!swapRegions(regions).size) return;
    tick();
    turn();
  },
});
