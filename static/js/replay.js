// Steps through a finished game without reloading the page. Each position has its own URL.

import { copy } from "./copy.js";
import { fetchFrame, formBody, parseFrame, swapRegions } from "./frames.js";
import { framing, reframe } from "./table/motion/board.js";
import { isStill } from "./table/motion/stage.js";
import "./table/zoom.js";
import { clearTrouble, showTrouble } from "./trouble.js";

const KEYS = { ArrowUp: "earlier", ArrowLeft: "back", ArrowRight: "forward", ArrowDown: "later" };
// Safari throws after 100 changes of address in 30 s, which a held key would reach.
const ADDRESS_AFTER_MS = 400;

const controls = document.getElementById("controls");
const slider = controls.elements.at;
const starts = JSON.parse(controls.dataset.starts);
const address = (asked) => `${location.origin}${location.pathname}?${asked}`;
let isLoading = false;
let shown = formBody(controls);
let addressing = null;

/** Load the position that the controls select. One request runs at a time, so a dragged slider skips ahead. */
async function catchUp() {
  if (isLoading) return;
  const asked = formBody(controls);
  const url = address(asked);
  isLoading = true;
  try {
    const regions = parseFrame(await fetchFrame(url));
    const before = framing();
    swapRegions(regions);
    if (!isStill()) reframe(before);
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
  // Count from the slider, because the links still belong to the position that was last loaded.
  const at = Number(slider.value);
  const earlier = starts.findLast((start) => start < at) ?? 0;
  slider.value = { earlier, back: at - 1, forward: at + 1, later: starts.find((start) => start > at) }[name];
  catchUp();
}

document.getElementById("copy-link").addEventListener("click", ({ target }) => copy(target, address(formBody(controls))));

controls.addEventListener("input", catchUp);
controls.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step(link.id);
});
document.addEventListener("keydown", (event) => {
  const choosesSeat = event.target.matches("select") && ["ArrowUp", "ArrowDown"].includes(event.key);
  if (!KEYS[event.key] || event.altKey || event.metaKey || choosesSeat) return;
  event.preventDefault();
  step(KEYS[event.key]);
});
