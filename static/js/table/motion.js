// Animations: tiles slide in from their seat or the boneyard, and the board zooms to fit the train.

const SLIDE = { duration: 320, easing: "ease-out" };
const EASE_MS = 350;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const shownDrawing = () => [...document.querySelectorAll("#board svg")].find((svg) => svg.clientWidth);
const viewOf = (svg) => svg.getAttribute("viewBox").split(" ").map(Number);

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return new DOMPoint(x + width / 2, y + height / 2);
}

/** What `animate` needs to know of the board before it is swapped. */
export function snapshot() {
  const svg = shownDrawing();
  return { svg, view: svg && viewOf(svg), wasPlaced: Boolean(svg?.querySelector(".is-sent")) };
}

export function animate(before, { event, actor }) {
  const svg = shownDrawing();
  const seat = document.querySelector(`.seat[data-seat="${actor}"]`);
  if (stillness.matches || document.hidden || !svg || !seat) return;
  const isOwn = seat.matches(".at-bottom") && document.querySelector(".held");
  if (event === "tile" && !before.wasPlaced) slideIn(svg, centre(seat));
  if (event === "draw") flyTo(isOwn ? document.querySelector(".held:last-child") : seat);
  if (before.view && before.svg !== svg) ease(svg, before.view, viewOf(svg));
}

export function shake(element) {
  if (!stillness.matches) element.animate({ translate: ["0", "-4px", "4px", "-3px", "0"] }, 250);
}

function slideIn(svg, source) {
  const tile = svg.querySelector(".last");
  const toDrawing = svg.getScreenCTM().inverse();
  const from = source.matrixTransform(toDrawing);
  const to = centre(tile).matrixTransform(toDrawing);
  tile.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"], opacity: [0.4, 1] }, SLIDE);
}

function flyTo(destination) {
  const back = Object.assign(document.createElement("span"), { className: "drawn" });
  document.body.append(back);
  const path = [document.querySelector(".boneyard .count"), destination].map(centre);
  const flight = back.animate({ translate: path.map(({ x, y }) => `${x}px ${y}px`) }, SLIDE);
  flight.onfinish = flight.oncancel = () => back.remove();
}

function ease(svg, from, to) {
  const start = performance.now();
  function step() {
    const done = 1 - (1 - Math.min(1, (performance.now() - start) / EASE_MS)) ** 3;
    svg.setAttribute("viewBox", to.map((end, i) => from[i] + (end - from[i]) * done).join(" "));
    if (done < 1 && svg.isConnected) requestAnimationFrame(step);
  }
  step();
}
