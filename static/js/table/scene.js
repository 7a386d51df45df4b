// Shows a new frame of the game: swaps it in, sets its motion going and announces it.

import { forgetRegion, swapRegions } from "../frames.js";
import "./drag.js";
import { hand } from "./hand.js";
import { showChange, snapshot } from "./motion.js";
import { announce, expireToast, forgetAnnouncements } from "./toast.js";

const stateElement = () => document.getElementById("state").firstElementChild;

/** The server's data about the table on screen, such as its version, status and position. */
export const state = () => stateElement().dataset;

/** Highlight a new hint, or remove the hint once the game has left the position that it was for. */
function keepAdvice(isNew) {
  const advice = document.querySelector(".advice");
  if (!advice) return;
  const holds = advice.dataset.position === state().position && state().status === "playing";
  if (!holds) {
    advice.remove();
    forgetRegion("advice");
  }
  if (isNew || !holds) hand.pointOut(holds ? advice.dataset.move : null);
}

/** Show a frame's regions. Returns the ids of those that changed. */
export function showScene(regions) {
  const { position, status, version, covered } = state();
  const before = snapshot();
  const focus = hand.noteFocus();
  const changed = swapRegions(regions);
  const hasMoved = state().position !== position;

  if (changed.has("notice")) expireToast();
  if (hasMoved || changed.has("notice") || state().version !== version) hand.takeBack();
  hand.refresh(focus);
  keepAdvice(regions.has("advice"));
  if (hasMoved) document.querySelector(".is-misfit")?.remove();
  const { event, actor } = state();
  const ending = state().status !== status && stateElement().querySelector("b");
  if (hasMoved || ending) showChange(before, { event: hasMoved ? event : "", actor, hasEnded: Boolean(ending) });
  // On one device, "You drew…" must not stay on the page for the next person.
  if (covered === undefined && "covered" in state()) forgetAnnouncements();
  if (hasMoved || ending) announce((hasMoved ? stateElement() : ending).textContent);
  return changed;
}
