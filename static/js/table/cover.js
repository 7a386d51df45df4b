// On one device, "Show my tiles" appears just after a move. A second tap that was meant for the move
// must not press it, and an older hand can take a second over a double tap.

const HANDING_OVER_MS = 1200;

let timer = null;

export function noteOwnMove() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = null;
    guardCover();
  }, HANDING_OVER_MS);
}

export function guardCover() {
  document.getElementById("show")?.toggleAttribute("disabled", timer !== null);
}
