// Reports the board shape and the open sections, so that the server sends only what is visible.

const FOLDED = ["log", "tracker"];
// Must match the container query in table/layout.css.
const WIDE_ASPECT = 1.35;

const board = document.getElementById("board");

export function shows() {
  const shape = board.offsetWidth > WIDE_ASPECT * board.offsetHeight ? "wide" : "narrow";
  const isOpen = (element) => element.closest("details").open && element.closest("#panel").clientWidth;
  const open = FOLDED.filter((id) => isOpen(document.getElementById(id)));
  return [shape, ...open, ...(document.hidden ? ["hidden"] : [])].join(",");
}

export function whenShowsChange(tell) {
  let told = shows();
  function check() {
    if (told !== (told = shows())) tell();
  }
  new ResizeObserver(check).observe(board);
  document.addEventListener("visibilitychange", check);
  document.addEventListener("toggle", check, { capture: true });
}
