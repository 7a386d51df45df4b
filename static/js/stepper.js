// Steps through positions without reloading the page. Each position has its own address.

import { fetchFrame, parseFrame } from "./frames.js";
import { clearTrouble, showTrouble } from "./trouble.js";

const KEYS = { ArrowUp: "earlier", ArrowLeft: "back", ArrowRight: "forward", ArrowDown: "later" };
// Safari throws after 100 changes of address in 30 s, which a held key would reach.
const ADDRESS_AFTER_MS = 400;
// A position may wait for its analysis behind many other people's.
const PATIENCE_MS = 30000;

const controls = document.getElementById("controls");
const slider = controls.querySelector("[type=range]");
const stepped = () => document.querySelector("#stepped i").dataset;
const starts = () => JSON.parse(stepped().starts);

// The query of the position that was last asked for. Presses count from it, so that none is lost.
let wanted = new URLSearchParams(stepped().query);
let show = null;
let loading = null;
let addressing = null;
// The address that Back will return to, once the next position has loaded.
let leaving = null;

export const address = () => `${location.origin}${location.pathname}?${wanted}`;
export const isLoading = () => controls.ariaBusy === "true";

/** Set the controls to the position that the page shows. */
export function settle() {
  wanted = new URLSearchParams(stepped().query);
  slider.max = starts().at(-1) - 1;
  slider.value = wanted.get("at");
  if (controls.elements.seat) controls.elements.seat.value = wanted.get("seat") ?? "";
}

/** Load the wanted position, and say if that worked. One request runs at a time, so a dragged slider skips ahead. */
async function load() {
  controls.ariaBusy = true;
  try {
    for (let asked = null; asked !== String(wanted); ) {
      asked = String(wanted);
      show(parseFrame(await fetchFrame(address(), undefined, PATIENCE_MS)));
    }
    clearTrouble();
    if (leaving) {
      history.replaceState(null, "", leaving);
      history.pushState(null, "", address());
    }
    return true;
  } catch ({ response }) {
    // A refusal has a page of its own, which says why.
    if (response?.status === 403) location.assign(address());
    else showTrouble(response);
    return false;
  } finally {
    controls.ariaBusy = false;
    leaving = null;
    settle();
    addressing = setTimeout(() => history.replaceState(null, "", address()), ADDRESS_AFTER_MS);
  }
}

/** Go to the position that a query names. With `isNewEntry`, the browser's Back returns from it. */
export function go(query, { isNewEntry = false } = {}) {
  clearTimeout(addressing);
  if (isNewEntry) leaving ??= address();
  wanted = new URLSearchParams(query);
  if (!isLoading()) loading = load();
  return loading;
}

/** Go to a position of the game itself, leaving any line that was being tried. */
export function goTo(at) {
  const query = new URLSearchParams(wanted);
  slider.value = at;
  query.set("at", slider.value);
  query.delete("line");
  return go(query);
}

export function step(name) {
  const at = Number(slider.value);
  const back = wanted.has("line") ? at : at - 1;
  const earlier = starts().findLast((start) => start < at) ?? 0;
  return goTo({ earlier, back, forward: at + 1, later: starts().find((start) => start > at) }[name]);
}

/** Make the controls work. `showFrame` puts a frame's regions on the page, and `onPress` is told of each use. */
export function stepThrough(showFrame, onPress = () => {}) {
  show = showFrame;
  settle();
  controls.addEventListener("input", ({ target }) => {
    onPress();
    if (target.name === "seat") wanted.set("seat", target.value);
    goTo(slider.value);
  });
  controls.addEventListener("submit", (event) => {
    event.preventDefault();
    onPress();
    if (Object.values(KEYS).includes(event.submitter?.id)) step(event.submitter.id);
  });
  addEventListener("popstate", () => go(location.search));
  // This listener comes before the hand's, which would move the focus with the same keys.
  addEventListener(
    "keydown",
    (event) => {
      const name = KEYS[event.key];
      const isSideways = name === "back" || name === "forward";
      const hasOwnKeys = event.target.matches(isSideways ? "textarea, input:not([type=range])" : "input, select, textarea, .note, .note *");
      if (!document.getElementById(name)?.offsetParent || event.altKey || event.metaKey || hasOwnKeys) return;
      event.preventDefault();
      event.stopPropagation();
      onPress();
      step(name);
    },
    { capture: true },
  );
}
