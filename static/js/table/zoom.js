// Zooming in on a train whose tiles have become small. The board then scrolls, and follows the play.

import { shownDrawing } from "./motion/board.js";

const SMALL_HALF_PX = 28;
const SVG_UNITS_A_HALF = 100;

const board = document.getElementById("board");
const button = document.getElementById("zoom");

function update() {
  const svg = shownDrawing();
  const isZoomed = button.ariaPressed === "true";
  button.hidden = !svg?.querySelector("use") || (!isZoomed && halfOf(svg) >= SMALL_HALF_PX);
  if (button.hidden && isZoomed) zoom(false);
  else if (isZoomed) bringIntoView(".last");
}

function halfOf(svg) {
  const { width, height } = svg.viewBox.baseVal;
  return SVG_UNITS_A_HALF * Math.min(svg.clientWidth / width, svg.clientHeight / height);
}

/** Scroll a zoomed board to the visible element that matches `selector`, if there is one. */
export function bringIntoView(selector) {
  if (button.ariaPressed !== "true") return;
  const box = [...board.querySelectorAll(selector)].map((one) => one.getBoundingClientRect()).find(({ width }) => width);
  const frame = board.getBoundingClientRect();
  if (box) board.scrollBy(box.x + box.width / 2 - frame.x - frame.width / 2, box.y + box.height / 2 - frame.y - frame.height / 2);
}

function zoom(isOn) {
  button.ariaPressed = isOn;
  board.classList.toggle("is-zoomed", isOn);
  // A keyboard scrolls the board once it has the focus.
  if (isOn) board.tabIndex = 0;
  else board.removeAttribute("tabindex");
  update();
}

button.addEventListener("click", () => zoom(button.ariaPressed !== "true"));
new MutationObserver(update).observe(board, { childList: true });
new ResizeObserver(update).observe(board);
