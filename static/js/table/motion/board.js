// The board zooms out smoothly as the train grows, and a hand closes up when a tile leaves it.

import { animate, placeOf } from "./stage.js";

const ZOOM_MS = 350;
const CLOSE_UP_MS = 200;

export const shownDrawing = () => [...document.querySelectorAll("#board svg")].find((svg) => svg.clientWidth);

/** How the drawing on the board lies on the screen: the scale of its units, and where its origin is. */
export function framing() {
  const svg = shownDrawing();
  if (!svg) return null;
  const [box, view] = [svg.getBoundingClientRect(), svg.viewBox.baseVal];
  const scale = Math.min(box.width / view.width, box.height / view.height);
  const x = box.x + box.width / 2 - (view.x + view.width / 2) * scale;
  const y = box.y + box.height / 2 - (view.y + view.height / 2) * scale;
  return { svg, box, scale, x, y, shape: svg.getAttribute("class") };
}

/** Hold a new drawing where the old one lay for `delay`, and then ease it to its own place. */
export function reframe(before, delay = 0) {
  const now = framing();
  if (!before || !now || before.shape !== now.shape) return;
  const scale = before.scale / now.scale;
  const [x, y] = ["x", "y"].map((axis) => before[axis] - now.box[axis] - scale * (now[axis] - now.box[axis]));
  if (Math.hypot(x, y, 100 * (scale - 1)) < 1) return;
  const transform = [`translate(${x}px, ${y}px) scale(${scale})`, "none"];
  animate(now.svg, { transform }, { delay, duration: ZOOM_MS, easing: "ease-in-out" });
}

/** The place of each tile in the hand, by its id. */
export const heldPlaces = () => new Map([...document.querySelectorAll(".held")].map((held) => [held.id, placeOf(held)]));

export function closeUp(before) {
  for (const [id, now] of heldPlaces()) {
    const was = before.get(id);
    if (!was || !now || (was.x === now.x && was.y === now.y)) continue;
    const transform = [`translate(${was.x - now.x}px, ${was.y - now.y}px)`, "none"];
    animate(document.getElementById(id).firstElementChild, { transform }, { duration: CLOSE_UP_MS });
  }
}
