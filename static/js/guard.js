// Guards every form of the site and the admin against double taps and double submits.

import { recall, remember } from "./remember.js";

// If the page stays open after a submit, as for a download, it can submit again after this long.
const LEAVING_MS = 4000;
export const SECOND_TAP_MS = 450;
// The two taps of a slow double tap can be 1 s apart. On one device, the later tap could show someone's tiles.
export const SLOW_SECOND_TAP_MS = 1200;

const token = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
const isTile = (element) => Boolean(element?.closest(".held, .ghost, .choice[data-tile]"));
const tokenAtLoad = token();
let sentAt = 0;
let lastTap = null;
// The last press is remembered across pages, because the next page may put Leave where Join was.
let lastPress = recall("press");

// After typing or a tap elsewhere, another press in the same place is deliberate.
function forgetPress() {
  if (lastPress) remember("press", (lastPress = null));
}
document.addEventListener("input", forgetPress, { capture: true });

// Ignore a quick second tap in the same place: the first may have put another control there.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail === 0) return;
    const { clientX: x, clientY: y } = event;
    const { until, left, right, top, bottom } = lastPress ?? {};
    if (Date.now() < until && x >= left && x <= right && y >= top && y <= bottom) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      lastTap = event;
      forgetPress();
    }
  },
  { capture: true },
);

document.addEventListener(
  "submit",
  ({ target: form, submitter }) => {
    // Logging in from another tab changes the CSRF token, so send the current one.
    const field = form.elements.csrfmiddlewaretoken;
    if (field && token() && token() !== tokenAtLoad) field.value = token();
    if (submitter?.contains(lastTap?.target ?? null) && !isTile(submitter) && form.method === "post") {
      const wait = submitter.closest("[data-one-device]") ? SLOW_SECOND_TAP_MS : SECOND_TAP_MS;
      lastPress = { until: Date.now() + wait, ...submitter.getBoundingClientRect().toJSON() };
      remember("press", lastPress);
    }
    lastTap = null;
  },
  { capture: true },
);

// Block double submits. This listener runs last, so it can skip the forms that a script handles.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (Date.now() - sentAt < LEAVING_MS) event.preventDefault();
  else sentAt = Date.now();
});
addEventListener("pageshow", () => (sentAt = 0));
