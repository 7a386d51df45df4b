// Steps through a finished game without loading the page again. Each position keeps its link.

import { fetchFrame, formBody, parseFrame, swapRegions } from "./frames.js";
import { animate, snapshot } from "./table/motion.js";
import { clearTrouble, showTrouble } from "./trouble.js";

const KEYS = { ArrowUp: "earlier", ArrowLeft: "back", ArrowRight: "forward", ArrowDown: "later" };
// Safari throws after 100 changes of address in 30 s, which a held key would reach.
const ADDRESS_AFTER_MS = 400;

const controls = document.getElementById("controls");
const slider = controls.elements.at;
let isLoading = false;
let shown = formBody(controls);
let addressing = null;

/** Show what the controls say. One request at a time, so that a dragged slider skips ahead. */
async function catchUp() {
  if (isLoading) return;
  const asked = formBody(controls);
  const url = `${location.pathname}?${asked}`;
  isLoading = true;
  try {
    const regions = parseFrame(await fetchFrame(url));
    const before = snapshot();
    swapRegions(regions);
    animate(before, { actor: 0 });
    clearTrouble();
    shown = asked;
    clearTimeout(addressing);
    addressing = setTimeout(() => history.replaceState(null, "", url), ADDRESS_AFTER_MS);
  } catch ({ response }) {
    showTrouble(response);
    for (const [name, value] of shown) controls.elements[name].value = value;
  }
  isLoading = false;
  if (String(shown) !== String(formBody(controls))) catchUp();
}

function step(name) {
  // Counted from the slider, because the links are those of the position last shown.
  const by = { back: -1, forward: 1 }[name];
  slider.value = by ? Number(slider.value) + by : new URL(document.getElementById(name).href).searchParams.get("at");
  catchUp();
}

controls.addEventListener("input", catchUp);
controls.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step(link.id);
});
document.addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.altKey || event.metaKey || event.target.matches("select")) return;
  event.preventDefault();
  step(KEYS[event.key]);
});
