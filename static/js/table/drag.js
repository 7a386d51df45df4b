// Dragging a tile from the hand to one of its ghosts, the previews of where it can go.

import { hand } from "./hand.js";

const SLACK_PX = 10;

let drag = null;

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** The ghost nearest to the pointer, if the pointer is over the board at all. */
function aim({ clientX, clientY }) {
  const board = document.getElementById("board").getBoundingClientRect();
  const ghosts = [...document.querySelectorAll(".ghost.is-offered")].filter(
    (ghost) => ghost.getBoundingClientRect().width,
  );
  const distance = (ghost) => Math.hypot(centre(ghost).x - clientX, centre(ghost).y - clientY);
  const isOver = clientX >= board.left && clientX <= board.right && clientY >= board.top && clientY <= board.bottom;
  const nearest = isOver ? ghosts.sort((one, other) => distance(one) - distance(other))[0] : null;
  for (const ghost of ghosts) ghost.classList.toggle("is-aimed", ghost === nearest);
  return nearest;
}

function finish() {
  drag?.picture?.remove();
  drag?.tile.classList.remove("is-dragged");
  drag = null;
}

document.addEventListener("pointerdown", ({ target, button, isPrimary, clientX, clientY }) => {
  const tile = target.closest(".held.fits");
  finish();
  if (tile && isPrimary && button === 0) drag = { tile, x: clientX, y: clientY };
});

document.addEventListener("pointermove", (event) => {
  if (!drag) return;
  if (!drag.picture) {
    if (Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < SLACK_PX) return;
    drag.picture = drag.tile.firstElementChild.cloneNode(true);
    drag.picture.classList.add("carried");
    document.body.append(drag.picture);
    drag.tile.classList.add("is-dragged");
    hand.pick(drag.tile.dataset.tile);
  }
  drag.picture.style.translate = `${event.clientX}px ${event.clientY}px`;
  aim(event);
});

document.addEventListener("pointerup", (event) => {
  const wasCarried = Boolean(drag?.picture);
  const ghost = wasCarried && aim(event);
  if (ghost) hand.play(ghost.dataset.move);
  else if (wasCarried) hand.pick(null);
  finish();
});

document.addEventListener("pointercancel", finish);
