// Shows a new frame of the game: swaps it in, animates it, plays its sound and announces it.

import { forgetRegion, swapRegions } from "../frames.js";
import { play } from "../sound.js";
import "./drag.js";
import { hand } from "./hand.js";
import { animate, snapshot } from "./motion.js";
import { announce, expireToast } from "./toast.js";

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
  const { position, status, version } = state();
  const before = snapshot();
  const focus = hand.noteFocus();
  const changed = swapRegions(regions);
  const hasMoved = state().position !== position;

  if (changed.has("notice")) expireToast();
  if (hasMoved || changed.has("notice") || state().version !== version) hand.takeBack();
  hand.refresh(focus);
  keepAdvice(regions.has("advice"));
  if (hasMoved) {
    document.querySelector(".is-misfit")?.remove();
    animate(before, state());
    play(state().event);
  }
  if (hasMoved || state().status !== status) announce(stateElement().textContent);
  return changed;
}
