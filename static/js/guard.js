// One press does one thing, on every form of the site and of the admin.

import { recall, remember } from "./remember.js";

// A page that stays after its form is sent, as for a download, is ready again after this long.
const LEAVING_MS = 4000;
export const SECOND_TAP_MS = 450;

const token = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
const isTile = (element) => Boolean(element?.closest(".held, .ghost, .choice[data-tile]"));
const tokenAtLoad = token();
let sentAt = 0;
let lastTap = null;
// Kept across pages, because the next one may put Leave just where Join was.
let lastPress = recall("press");

// After a tap elsewhere, or typing, a press in the same place is meant.
function forgetPress() {
  if (lastPress) remember("press", (lastPress = null));
}
document.addEventListener("input", forgetPress, { capture: true });

// A press can put another control under the finger, which a second tap would then work.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail === 0) return;
    const { clientX: x, clientY: y } = event;
    const { at, left, right, top, bottom } = lastPress ?? {};
    if (Date.now() - at < SECOND_TAP_MS && x >= left && x <= right && y >= top && y <= bottom) {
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
    // Logging in from another tab has changed the token.
    const field = form.elements.csrfmiddlewaretoken;
    if (field && token() && token() !== tokenAtLoad) field.value = token();
    if (submitter?.contains(lastTap?.target ?? null) && !isTile(submitter) && form.method === "post") {
      lastPress = { at: Date.now(), ...submitter.getBoundingClientRect().toJSON() };
      remember("press", lastPress);
    }
    lastTap = null;
  },
  { capture: true },
);

// Last, so that it sees only the forms that no script has taken over.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (Date.now() - sentAt < LEAVING_MS) event.preventDefault();
  else sentAt = Date.now();
});
addEventListener("pageshow", () => (sentAt = 0));
