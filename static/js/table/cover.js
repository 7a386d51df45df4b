// On one device, "Show my tiles" appears just after a move. A second tap that was meant for the move
// must not press it.

import { SLOW_SECOND_TAP_MS } from "../guard.js";

let timer = null;

export function noteOwnMove() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = null;
    guardCover();
  }, SLOW_SECOND_TAP_MS);
}

export function guardCover() {
  document.getElementById("show")?.toggleAttribute("disabled", timer !== null);
}
