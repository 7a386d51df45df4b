// An event's page refreshes itself. This keeps unsaved typing and open sections across refreshes.

import { recall, remember } from "./remember.js";

const KEY = "drafts";

const live = () => document.getElementById("live");
const { path, accepted } = live().dataset;
const kept = recall(KEY);
let { drafts = {}, sent } = kept?.path === path ? kept : {};
let unfolded = [];

const keep = () => remember(KEY, { path, drafts, sent });

/** The state of the result that a field's form edits. A draft is dropped when this state changes. */
const basisOf = ({ form }) => [form?.elements.seen?.value, form?.elements.pad?.value].join();

function restore() {
  for (const [id, { value, basis }] of Object.entries(drafts)) {
    const field = document.getElementById(id);
    if (field && basisOf(field) !== basis) delete drafts[id];
    else if (field && field.value !== value) field.value = value;
  }
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  keep();
}

/** Refreshes `old` from `twin`'s page, but leaves `field` and its ancestors, so a phone's keyboard stays open. */
function renewAround(field, twin, old) {
  for (; field !== old; [field, twin] = [field.parentNode, twin.parentNode]) {
    const nodes = [...twin.parentNode.childNodes];
    for (const node of [...field.parentNode.childNodes]) if (node !== field) node.remove();
    field.before(...nodes.slice(0, nodes.indexOf(twin)));
    field.after(...nodes.slice(nodes.indexOf(twin) + 1));
  }
  old.setAttribute("hx-get", twin.getAttribute("hx-get"));
  htmx.process(old);
}

if (accepted && sent?.action === accepted) for (const id of sent.ids) delete drafts[id];
restore();
if (drafts.names?.value) document.getElementById("adding")?.setAttribute("open", "");

document.addEventListener("input", ({ target }) => {
  drafts[target.id] = { value: target.value, basis: basisOf(target) };
  keep();
});
document.addEventListener("submit", ({ target, submitter }) => {
  const action = submitter?.getAttribute("formaction") ?? target.getAttribute("action");
  sent = { action, ids: [...target.elements].map(({ id }) => id) };
  keep();
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  unfolded = [...live().querySelectorAll("details[open]")].map(({ id }) => id);
  const field = document.activeElement;
  if (!detail.shouldSwap || !field.matches("#live :is(input, textarea, select)")) return;
  const twin = new DOMParser().parseFromString(detail.serverResponse, "text/html").getElementById(field.id);
  if (!twin) return;
  detail.shouldSwap = false;
  const [basis, value] = [basisOf(field), twin.value];
  renewAround(field, twin, live());
  if (basisOf(field) !== basis) field.value = value;
  restore();
});
document.addEventListener("htmx:afterSwap", restore);
