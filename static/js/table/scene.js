// Shows a new frame of the game: swaps it in, then moves, sounds and speaks what happened.

import { forgetRegion, swapRegions } from "../frames.js";
import { play } from "../sound.js";
import "./drag.js";
import { hand } from "./hand.js";
import { animate, snapshot } from "./motion.js";
import { announce, expireToast } from "./toast.js";

const stateElement = () => document.getElementById("state").firstElementChild;

/** What the server says of the table as it is shown. */
export const state = () => stateElement().dataset;

/** A hint stays for as long as the position that it was given for. */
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

/** Returns the ids of the regions that changed. */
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
