// Shows a new frame of the game: swaps it in, then moves, sounds and speaks what happened.

import { swapRegions } from "../frames.js";
import { play } from "../sound.js";
import "./drag.js";
import { hand } from "./hand.js";
import { animate, snapshot } from "./motion.js";
import { announce, expireToast } from "./toast.js";

const stateElement = () => document.getElementById("state").firstElementChild;

/** What the server says of the table as it is shown. */
export const state = () => stateElement().dataset;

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
  if (changed.has("notice")) hand.pointOut(document.querySelector(".toast").dataset.move);
  if (hasMoved) {
    animate(before, state());
    play(state().event);
  }
  if (hasMoved || state().status !== status) announce(stateElement().textContent);
  return changed;
}
