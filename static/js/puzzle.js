// Plays a failed puzzle's explanation as a slide show. Stepping by hand stops the show.

import "./exercise.js";
import { SECOND_TAP_MS } from "./guard.js";
import { go, settle, step, stepThrough } from "./stepper.js";
import { showScene } from "./table/scene.js";

const SLIDE_MS = 1600;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let timer = null;
let stops = 0;
let actedAt = 0;

function stop() {
  clearTimeout(timer);
  stops++;
}

/** Once `loading` has brought its slide, step on to the end of that round, unless stopped. */
async function playOn(loading) {
  const stopsBefore = stops;
  const isLoaded = (await loading) !== false;
  const goesOn = document.querySelector('[data-status="failed"]') && !document.querySelector(".summary");
  if (isLoaded && goesOn && stops === stopsBefore && !stillness.matches) {
    timer = setTimeout(() => playOn(step("forward")), SLIDE_MS);
  }
}

// Ignore a quick second click: a move is answered at once, which puts a new tile or button under it.
addEventListener(
  "click",
  (event) => {
    if (Date.now() - actedAt >= SECOND_TAP_MS || event.target.closest("#controls")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

stepThrough(showScene, stop);

const form = document.getElementById("move-form");
form.addEventListener("submit", () => (actedAt = Date.now()));
form.addEventListener("answered", () => playOn(settle()));
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-plays]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actedAt = Date.now();
  stop();
  playOn(go(link.search));
});
