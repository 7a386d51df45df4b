// The end of a round, told in order: how it ended, the hands, the points. Then the end of the game.

import { SECOND_TAP_MS } from "../../guard.js";
import { play } from "../../sound.js";
import { framing, reframe } from "./board.js";
import { animate, at, burst, hide, later, perform, placeOf, prop, shout } from "./stage.js";

const SHOUT_MS = 600;
const TURN_OVER_MS = 220;
const EACH_TILE_MS = 130;
const ALL_TILES_MS = 1300;
const POINTS_MS = 650;
const PAUSE_MS = 350;

const find = (selector) => document.querySelector(selector);

/** Show numbers in place of an element's text for a while. Each step is a delay and a number, and the last brings the text back. */
function countUp(element, first, steps) {
  const text = element.textContent;
  const restore = () => (element.textContent = text);
  element.textContent = first;
  for (const [delay, number] of steps.slice(0, -1)) later(delay, () => (element.textContent = number));
  later(steps.at(-1)[0], restore, restore);
}

function announce(ending, actor, start) {
  const board = find("#board");
  const place = placeOf(board);
  later(start, () => play(ending));
  if (ending === "blocked") {
    shout(ending, place, { delay: start, from: 2.6 });
    animate(board, { transform: [0, 6, -5, 3, 0].map((y) => `translateY(${y}px)`) }, { delay: start + 150, duration: 260 });
  } else {
    shout(ending, place, { delay: start });
    jump(find(`.seat[data-seat="${actor}"] .face`), start);
  }
}

function jump(element, delay, iterations = 2) {
  animate(element, { transform: ["none", "translateY(-22%) scale(1.15)", "none"] }, { delay, duration: 380, iterations });
}

/** Turn the hands over, a tile at a time, and add up their pips. Returns when that is done. */
function countPips(summary, start) {
  const step = Math.min(EACH_TILE_MS, ALL_TILES_MS / summary.querySelectorAll("[data-pips]").length);
  let time = start;
  for (const count of summary.querySelectorAll(".pip-count")) {
    let pips = 0;
    const steps = [...count.parentElement.querySelectorAll("[data-pips]")].map((tile) => {
      const shownAt = (time += step);
      animate(tile, { transform: ["none", "scaleX(0)", "none"] }, { delay: shownAt - TURN_OVER_MS / 2, duration: TURN_OVER_MS, easing: "linear" });
      animate(tile, { opacity: [1, 1] }, { duration: shownAt, pseudoElement: "::after" });
      later(shownAt, () => play("count"));
      return [shownAt, (pips += Number(tile.dataset.pips))];
    });
    if (steps.length) countUp(count, 0, steps);
  }
  return time + TURN_OVER_MS;
}

/** Carry the round's points from the verdict to the score. Returns when they arrive. */
function carryPoints(summary, start) {
  const { scorer, scored } = summary.dataset;
  const score = find(`.points[data-side="${scorer}"] strong`);
  const [from, to] = [placeOf(summary.querySelector(".verdict")), placeOf(score)];
  if (!from || !to) return start;
  const [total, end] = [Number(score.textContent), start + POINTS_MS];
  const transform = [at(from, { scale: 0.5 }), at({ x: from.x, y: from.y - 30 }, { scale: 1.4 }), at(to, { scale: 0.7 })];
  perform(prop("gained", `+${scored}`), { transform, offset: [0, 0.35, 1] }, { delay: start, duration: POINTS_MS, easing: "ease-in-out" });
  countUp(score, total - scored, [[end, total]]);
  const bar = score.closest(".seat, .team-score").querySelector("progress");
  const fill = () => (bar.value = total);
  bar.value = total - scored;
  later(end, fill, fill);
  later(end, () => play("points"));
  animate(score, { transform: ["scale(1.7)", "none"] }, { delay: end, duration: 300, fill: "none" });
  return end;
}

/** Tell how a round ended, beginning after `start`. Returns how long from now that lasts. */
export function endRound(summary, actor, start) {
  announce(summary.dataset.ending, actor, start);
  const counted = countPips(summary, start + SHOUT_MS);
  animate(summary.querySelector(".verdict"), { opacity: [0, 1] }, { delay: counted, duration: 200 });
  animate(summary.querySelector(".scored"), { opacity: [0, 0] }, { duration: counted, pseudoElement: "::before" });
  const done = carryPoints(summary, counted + 200);
  for (const row of document.querySelectorAll("#sheet :is(tbody tr:last-child, tfoot tr)")) hide(row, done);
  return done + PAUSE_MS;
}

/** Take the game's result off the page. Returns a function that brings it in after a delay. */
export function holdResult() {
  const region = find("#result");
  const focused = region.contains(document.activeElement) && document.activeElement.id;
  function reveal() {
    // The tap that skipped the count must not press a button that appears under it.
    Object.assign(region, { hidden: false, inert: true });
    setTimeout(() => {
      region.inert = false;
      if (focused && document.activeElement === document.body) document.getElementById(focused)?.focus();
    }, SECOND_TAP_MS);
  }
  function bringIn() {
    const board = framing();
    reveal();
    reframe(board);
    greet(region);
  }
  region.hidden = true;
  return (delay) => later(delay, bringIn, reveal);
}

function greet(region) {
  const { mood } = region.firstElementChild.dataset;
  play(mood);
  if (mood === "won") {
    animate(region, { transform: ["scale(0.6)", "none"], opacity: [0, 1] }, { duration: 300 });
    jump(region.querySelector(".winners"), 300, 3);
    burst("confetti", placeOf(region.querySelector("header")), { count: 28, reach: 260, fall: 160, delay: 100, duration: 1500 });
  } else if (mood === "lost") {
    animate(region, { transform: ["translateY(-24px)", "none"], opacity: [0, 1] }, { duration: 900 });
    const droop = ["none", "rotate(-16deg) translateY(4px)", "rotate(-16deg) translateY(4px)", "none"];
    animate(find(".at-bottom .face"), { transform: droop }, { duration: 1600 });
  } else {
    animate(region, { opacity: [0, 1] }, { duration: 300 });
  }
}
