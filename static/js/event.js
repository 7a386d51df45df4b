// An event's page refreshes itself, and keeps what has been typed or unfolded but not yet sent.

import { recall, remember } from "./remember.js";

const KEY = "unsent";

const kept = recall(KEY);
const { typed = {}, sent = [] } = kept?.path === document.getElementById("live").dataset.path ? kept : {};
let unfolded = [];

const keep = (sent = []) => remember(KEY, { path: document.getElementById("live").dataset.path, typed, sent });

function restore() {
  for (const [id, value] of Object.entries(typed)) Object.assign(document.getElementById(id) ?? {}, { value });
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
}

if (!document.querySelector(".refusal")) for (const id of sent) delete typed[id];
keep();
restore();

document.addEventListener("input", ({ target }) => {
  typed[target.id] = target.value;
  keep();
});
document.addEventListener("submit", ({ target }) => keep([...target.elements].map(({ id }) => id)));
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // A swap would close a phone's keyboard.
  if (document.activeElement.matches("#desk :is(input, textarea, select)")) detail.shouldSwap = false;
  unfolded = [...document.querySelectorAll("#live details[open]")].map(({ id }) => id);
});
document.addEventListener("htmx:afterSwap", restore);
