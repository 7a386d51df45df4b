// The motions of play: a deal, a tile that is laid, a draw and a pass.

import { play } from "../../sound.js";
import { animate, at, burst, hide, later, perform, placeOf, prop, shout } from "./stage.js";

export const TRAVEL_MS = 340;
// A tile that has landed rests on the real one for a moment, so that no frame shows neither.
export const REST_MS = 100;
const DEALING_MS = 560;
const TURN_OVER_MS = 140;
const SVG = "http://www.w3.org/2000/svg";

const find = (selector) => document.querySelector(selector);
const seatOf = (number) => find(`.seat[data-seat="${number}"]`);

/** Where a seat's tiles are. A lesson on a phone shows no seats, so there it is the top of the board. */
function handOf(number) {
  const [seat, board] = [seatOf(number), placeOf(find("#board"))];
  const place = placeOf(seat?.querySelector(".backs i:last-child")) ?? placeOf(seat?.querySelector(".face") ?? seat);
  return place ?? { x: board.x, y: board.y - board.height / 2 };
}

/** Whether the viewer's clock is running. Their own tiles are then never held back. */
const isOnTheClock = () => Boolean(find(".is-yours .countdown"));

/** Fly a face-up copy of a tile on the board, which is a <use> element, to it from `source`. */
export function travel(tile, source) {
  const [place, href] = [placeOf(tile), tile.getAttribute("href")];
  const isFlat = href.startsWith("#h");
  const half = Math.max(place.width, place.height) / 2;
  const copy = document.createElementNS(SVG, "svg");
  copy.setAttribute("viewBox", isFlat ? "0 0 200 100" : "0 0 100 200");
  copy.setAttribute("class", isFlat ? "tile tile-flat" : "tile");
  copy.style.setProperty("--half", `${half}px`);
  copy.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", href);
  const start = at(source, { turn: isFlat ? -90 : 0, scale: Math.min((source.height ?? half) / (2 * half), 1.5) });
  const transform = [start, at(place, { scale: 1.12 }), at(place)];
  perform(copy, { transform, offset: [0, 0.85, 1] }, { duration: TRAVEL_MS, endDelay: REST_MS, fill: "forwards", easing: "ease-in-out" });
}

/** Bring the last tile from a seat's hand, unless it is on its way and lands after `landsIn`. */
export function lay(actor, { isMatador, isOnItsWay, landsIn }) {
  const tile = [...document.querySelectorAll("#board .last")].find(placeOf);
  if (!tile) return;
  if (!isOnItsWay) travel(tile.firstElementChild, handOf(actor));
  hide(tile, landsIn);
  const sound = () => play(isMatador ? "matador" : "tile");
  later(landsIn, sound);
  if (!isMatador) return;
  const place = placeOf(tile);
  burst("spark", place, { count: 10, reach: 90, delay: landsIn, duration: 700 });
  shout("matador", { x: place.x, y: place.y - place.height / 2 - 24 }, { delay: landsIn, duration: 800 });
}

/** Slide a face-down tile from the pile to `tile`, which is a back or a tile in the viewer's hand. */
function slide(tile, pile, place, { delay = 0, className = "back" } = {}) {
  const back = prop(className);
  back.style.setProperty("--half", `${place.height / 2}px`);
  const transform = [at(pile, { turn: -70, scale: Math.min(1, 32 / place.height) }), at(place)];
  perform(back, { transform }, { delay, duration: TRAVEL_MS, easing: "ease-in-out" });
  if (tile?.matches("i")) {
    hide(tile, delay + TRAVEL_MS);
  } else if (tile && !isOnTheClock()) {
    animate(tile, { transform: ["scaleX(0)", "none"] }, { delay: delay + TRAVEL_MS, duration: TURN_OVER_MS });
  }
}

/** `held` is the drawn tile's picture, if the viewer drew it. */
export function draw(actor, held) {
  play("draw");
  const pile = placeOf(find(".pile"));
  const tile = held ?? seatOf(actor)?.querySelector(".backs i:last-child");
  if (pile) slide(tile, pile, placeOf(tile) ?? { ...handOf(actor), height: 32 });
}

export function deal() {
  play("deal");
  const pile = placeOf(find(".pile"));
  const hands = [...document.querySelectorAll(isOnTheClock() ? ".seat .backs" : ".seat .backs, .hand")];
  // Every place is measured before any tile moves, so that the page is laid out only once.
  const dealt = hands.flatMap((hand, seat) => {
    const tiles = [...hand.querySelectorAll("i, .tile")];
    return tiles.map((tile, number) => [tile, placeOf(tile), (DEALING_MS * (number + seat / hands.length)) / tiles.length]);
  });
  for (const [tile, place, delay] of pile ? dealt : []) if (place) slide(tile, pile, place, { delay, className: "back is-dealt" });
}

export function knock(actor) {
  play("pass");
  const place = handOf(actor);
  const bumps = ["none", "translateY(6px)", "translateY(-3px)", "translateY(6px)", "none"];
  animate(seatOf(actor), { transform: bumps }, { duration: 360, easing: "linear" });
  for (const delay of [60, 240]) {
    perform(prop("ripple"), { transform: [at(place, { scale: 0.2 }), at(place)], opacity: [1, 0] }, { delay, duration: 450 });
  }
  const board = placeOf(find("#board"));
  shout("pass", { x: place.x, y: place.y + (place.y < board.y ? 64 : -64) }, { duration: 750 });
}

/** Shake a tile that does not fit. */
export function shake(element) {
  animate(element, { transform: [0, -4, 4, -3, 0].map((x) => `translateX(${x}px)`) }, { duration: 250 });
}
