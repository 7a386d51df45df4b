// Chooses the motion and the sound for each change of the table.

import { play } from "../sound.js";
import { closeUp, framing, heldPlaces, reframe } from "./motion/board.js";
import { endRound, holdResult } from "./motion/endings.js";
import { hide, isStill, placeOf, skip } from "./motion/stage.js";
import { REST_MS, TRAVEL_MS, deal, draw, knock, lay, travel } from "./motion/tiles.js";

const find = (selector) => document.querySelector(selector);

let landsAt = 0;

/** Send the viewer's tile to its ghost at once, without waiting for the server. */
export function setOff(held) {
  const ghost = [...document.querySelectorAll(".ghost.is-sent")].find(placeOf);
  if (isStill() || !held || !ghost) return;
  travel(ghost.firstElementChild, placeOf(held));
  hide(ghost, TRAVEL_MS);
  landsAt = performance.now() + TRAVEL_MS;
}

/** What `showChange` needs to know of the table before its regions are swapped. */
export function snapshot() {
  return { board: framing(), held: heldPlaces(), wasSent: Boolean(find(".ghost.is-sent")) };
}

/** Show what changed since `before`. `event` is empty if nobody moved, as when a player resigns. */
export function showChange(before, { event, actor, hasEnded }) {
  const summary = event && find("#summary [data-ending]");
  const result = hasEnded && find(".result");
  if (isStill() || !find("#board .train")) {
    play((result && result.dataset.mood) || (summary && summary.dataset.ending) || event);
    return;
  }
  // The result must be off the page before anything is measured.
  const bringIn = result && holdResult();
  let time = event ? showEvent(before, event, actor) : 0;
  if (summary) time = endRound(summary, actor, time);
  if (result) bringIn(time);
}

/** Returns how long from now the event takes. */
function showEvent(before, event, actor) {
  // A quick first move redraws the hand, so the rest of the deal would land on tiles that are there.
  if (event === "deal" || find("#stage .is-dealt")) skip();
  if (event === "deal") {
    deal();
    return 0;
  }
  const isLaid = event === "tile" || event === "matador";
  const lasts = isLaid && before.wasSent ? Math.max(landsAt - performance.now(), 0) : TRAVEL_MS;
  reframe(before.board, isLaid ? lasts + REST_MS : 0);
  closeUp(before.held);
  if (isLaid) lay(actor, { isMatador: event === "matador", isOnItsWay: before.wasSent, landsIn: lasts });
  else if (event === "pass") knock(actor);
  else draw(actor, [...document.querySelectorAll(".held")].find(({ id }) => before.held.size && !before.held.has(id))?.firstElementChild);
  return lasts;
}
