// The header's counts and the bar beneath it, which every socket of a player keeps up to date.

import { fetchFrame, forgetRegion, formBody } from "./frames.js";
import { play } from "./sound.js";
import { setCall, setCount } from "./title.js";
import { showTrouble } from "./trouble.js";

const find = (selector) => document.querySelector(selector);

/** For a socket's address: what the header was drawn from, so that a change since then is sent. */
export const told = () => `told=${find("#to-inbox")?.dataset.stamp ?? ""}`;

/** Act on what the header now shows. `isNews` is false for what was there when the page loaded. */
export function attendToCalls({ isNews = true } = {}) {
  setCount(find("#next-turn")?.dataset.turns);
  if (setCall("bar", find("#bar [data-call]")?.dataset.call) && isNews) play("call");
  // Someone who is only waiting goes straight there. Someone who is busy chooses when.
  const call = find("#paired") ?? (isNews && find("#expected"));
  if (call && find("#lobby, [data-waits]") && !document.hidden) location.assign(call.href);
}

find("#calls")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  try {
    await fetchFrame(submitter.getAttribute("formaction") ?? form.action, formBody(form, submitter));
    submitter.closest(".banner").remove();
    forgetRegion("bar");
    attendToCalls();
  } catch ({ response }) {
    showTrouble(response);
  }
});

attendToCalls({ isNews: false });
