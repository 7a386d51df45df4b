// The header's counts and the banner bar beneath it. Any socket of the player's keeps them current.

import { fetchFrame, forgetRegion, formBody } from "./frames.js";
import { play } from "./sound.js";
import { setCall, setCount } from "./title.js";
import { showTrouble } from "./trouble.js";

const find = (selector) => document.querySelector(selector);

/** A socket's query parameter with the header's stamp, so that the server sends the header if it is stale. */
export const told = () => `told=${find("#to-inbox")?.dataset.stamp ?? ""}`;

/** Update the tab's title from the header, and chime or redirect if needed. `isNews` is false at page load. */
export function attendToCalls({ isNews = true } = {}) {
  setCount(find("#next-turn")?.dataset.turns);
  if (setCall("bar", find("#bar [data-call]")?.dataset.call) && isNews) play("call");
  const offer = find("#offer[data-after]");
  if (offer) setTimeout(() => (offer.hidden = false), offer.dataset.after);
  offer?.removeAttribute("data-after");
  // A player on a waiting page is taken straight to their game. Anyone else chooses when to go.
  const call = find("#paired") ?? (isNews && find("#expected"));
  if (call && find("#lobby, [data-waits]") && !document.hidden) location.assign(call.href);
}

find("#calls")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  try {
    await fetchFrame(submitter.getAttribute("formaction") ?? form.action, formBody(form, submitter));
    if (submitter.id === "stop-seeking") find("#offer")?.remove();
    submitter.closest(".banner").remove();
    forgetRegion("bar");
    attendToCalls();
  } catch ({ response }) {
    showTrouble(response);
  }
});

attendToCalls({ isNews: false });
