// An event's page is updated by its socket. This keeps unsaved typing, open sections and a refusal across updates.

import { attendToCalls, told } from "./calls.js";
import { forgetRegion, swapRegions } from "./frames.js";
import { recall, remember } from "./remember.js";
import { watchEvent } from "./watch.js";

const KEY = "drafts";

const live = document.getElementById("live");
const { path, accepted, token } = live.dataset;
const refusal = live.querySelector("form .refusal");
const refusedForm = refusal?.closest("form").id;
const kept = recall(KEY);
let { drafts = {}, sent } = kept?.path === path ? kept : {};

const keep = () => remember(KEY, { path, drafts, sent });
const stateOf = (field) => (field.type === "checkbox" ? "checked" : "value");

/** The state of the result that a field's form edits. A draft is dropped when this state changes. */
const basisOf = ({ form }) => [form?.elements.seen?.value, form?.elements.pad?.value].join();

function restoreDrafts() {
  for (const [id, { value, basis }] of Object.entries(drafts)) {
    const field = document.getElementById(id);
    if (field && basisOf(field) !== basis) delete drafts[id];
    else if (field && field[stateOf(field)] !== value) {
      field[stateOf(field)] = value;
      // A draft is never left out of sight, where it could be sent by mistake.
      if (value) field.closest("details")?.setAttribute("open", "");
    }
  }
  keep();
}

/** Refills `region` from its new copy, but leaves `field` and its ancestors, so a phone's keyboard stays open. */
function renewAround(field, twin, region) {
  const [typedIn, basis, { value }] = [field, basisOf(field), twin];
  for (; field !== region; [field, twin] = [field.parentNode, twin.parentNode]) {
    const nodes = [...twin.parentNode.childNodes];
    for (const node of [...field.parentNode.childNodes]) if (node !== field) node.remove();
    field.before(...nodes.slice(0, nodes.indexOf(twin)));
    field.after(...nodes.slice(nodes.indexOf(twin) + 1));
  }
  if (basisOf(typedIn) !== basis || typedIn.readOnly) typedIn.value = value;
}

/** Scrolls a bracket that is wider than the screen to where it was, or else to the stage in play. */
function scrollBracket(left) {
  const bracket = live.querySelector(".bracket");
  bracket?.scrollTo({ left: left ?? bracket.querySelector("[aria-current]")?.offsetLeft - bracket.offsetLeft });
}

function show(regions) {
  const unfolded = [...live.querySelectorAll("details[open]")].map(({ id }) => id);
  const scrolled = live.querySelector(".bracket")?.scrollLeft;
  const field = document.activeElement;
  for (const [id, region] of regions) {
    // The server draws a region once for many viewers, so its forms come with no token of ours.
    for (const input of region.querySelectorAll("[name=csrfmiddlewaretoken]")) input.setAttribute("value", token);
    const twin = field.matches("#live :is(input, textarea, select)[id]") && region.querySelector(`#${field.id}`);
    if (!twin) continue;
    renewAround(field, twin, document.getElementById(id));
    regions.delete(id);
    forgetRegion(id);
  }
  swapRegions(regions);
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  scrollBracket(scrolled);
  if (refusal && !refusal.isConnected) document.querySelector(`#${refusedForm} > .eyebrow`)?.after(refusal);
  restoreDrafts();
  attendToCalls();
}

if (accepted && sent?.action === accepted) for (const id of sent.ids) delete drafts[id];
restoreDrafts();
scrollBracket();
refusal?.scrollIntoView({ block: "center" });
watchEvent({ show, more: told });

live.addEventListener("input", ({ target }) => {
  drafts[target.id] = { value: target[stateOf(target)], basis: basisOf(target) };
  keep();
});
live.addEventListener("submit", ({ target, submitter }) => {
  const action = submitter?.getAttribute("formaction") ?? target.getAttribute("action");
  sent = { action: action.split("#")[0], ids: [...target.elements].map(({ id }) => id) };
  keep();
});
