// Plays a failed puzzle's explanation as a slide show. Stepping by hand stops the show.

import { showFrame } from "./exercise.js";
import { SECOND_TAP_MS } from "./guard.js";

const SLIDE_MS = 1600;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let timer = null;
let presses = 0;
let actedAt = 0;

async function show(link, { playsOn }) {
  clearTimeout(timer);
  const press = ++presses;
  if ((await showFrame(link.href)) && playsOn && press === presses) playOn();
}

function playOn() {
  const next = document.querySelector("[data-goes-on]");
  if (next && !stillness.matches) timer = setTimeout(() => show(next, { playsOn: true }), SLIDE_MS);
}

// Ignore a quick second click: a move is answered at once, which puts a new tile or button under
// it.
addEventListener(
  "click",
  (event) => {
    if (Date.now() - actedAt >= SECOND_TAP_MS) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

const form = document.getElementById("move-form");
form.addEventListener("submit", () => (actedAt = Date.now()));
form.addEventListener("answered", playOn);
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-slide]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (link.dataset.slide === "plays") actedAt = Date.now();
  if (!link.ariaDisabled) show(link, { playsOn: link.dataset.slide === "plays" });
});
