// The study page and the analysis board: stepping, trying moves, and the graph.

import { copy } from "./copy.js";
import { swapRegions } from "./frames.js";
import { address, go, goTo, isLoading, stepThrough } from "./stepper.js";
import { framing, reframe } from "./table/motion/board.js";
import { isStill } from "./table/motion/stage.js";
import "./table/zoom.js";

const NEAR_A_MISTAKE_PX = 10;

const moves = document.getElementById("moves");

function placeCursor() {
  const at = new URLSearchParams(document.querySelector("#stepped i").dataset.query).get("at");
  document.getElementById("cursor")?.setAttribute("transform", `translate(${at})`);
}

stepThrough((regions) => {
  const [before, hadFocus] = [framing(), moves.contains(document.activeElement)];
  if (swapRegions(regions).has("moves")) moves.scrollTop = 0;
  if (hadFocus && !moves.contains(document.activeElement)) moves.focus({ preventScroll: true });
  if (!isStill()) reframe(before);
  document.getElementById("announcer").textContent = moves.querySelector(".commentary").textContent;
  placeCursor();
});
document.addEventListener("htmx:afterSettle", placeCursor);

document.getElementById("copy-link").addEventListener("click", ({ target }) => copy(target, address()));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-go]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  // A move's link belongs to the position on screen, and a double tap would land on the next one's.
  const isSecondTap = event.detail > 1 && link.dataset.go !== "repeats";
  if (isSecondTap || (isLoading() && moves.contains(link))) return;
  document.getElementById("show-moves").checked = true;
  go(link.search, { isNewEntry: true });
});

document.addEventListener("click", ({ target, clientX }) => {
  const graph = target.closest("#graph");
  if (!graph) return;
  const { x, width } = graph.getBoundingClientRect();
  const pxAMove = width / graph.viewBox.baseVal.width;
  const at = (clientX - x) / pxAMove;
  const mistakes = [...graph.querySelectorAll(".slip")].map((dot) => Number(dot.dataset.at));
  const [nearest] = mistakes.sort((one, other) => Math.abs(one - at) - Math.abs(other - at));
  goTo(Math.abs(nearest - at) * pxAMove <= NEAR_A_MISTAKE_PX ? nearest : Math.round(at));
});
