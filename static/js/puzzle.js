// Plays a failed puzzle's lines through on the board. Stepping by hand stops that.

import { showFrame } from "./exercise.js";

const SLIDE_MS = 1600;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let timer = null;
let presses = 0;

async function show(link, { playsOn }) {
  clearTimeout(timer);
  const press = ++presses;
  if ((await showFrame(link.href)) && playsOn && press === presses) playOn();
}

function playOn() {
  const next = document.querySelector("[data-goes-on]");
  if (next && !stillness.matches) timer = setTimeout(() => show(next, { playsOn: true }), SLIDE_MS);
}

document.getElementById("move-form").addEventListener("answered", playOn);
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-slide]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!link.ariaDisabled) show(link, { playsOn: link.dataset.slide === "plays" });
});
