// The lesson, retried decisions and puzzles: the table's own hand and board, with each move checked over plain HTTP.

import { fetchFrame, formBody, parseFrame } from "./frames.js";
import { hand } from "./table/hand.js";
import { showScene } from "./table/scene.js";
import { clearTrouble, showTrouble } from "./trouble.js";

const form = document.getElementById("move-form");

/** Fetch a frame (by POST if there is a `body`) and show it. Returns whether that worked. */
async function showFrame(url, body) {
  try {
    showScene(parseFrame(await fetchFrame(url, body)));
    clearTrouble();
    return true;
  } catch ({ response }) {
    showTrouble(response);
    hand.takeBack();
    return false;
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = formBody(form, event.submitter);
  if (!hand.send(body.get("move"))) return;
  if (await (form.method === "post" ? showFrame(form.action, body) : showFrame(`${form.action}?${body}`))) {
    document.getElementById("onward")?.focus();
    form.dispatchEvent(new Event("answered"));
  }
});

// In a lesson, focus the move to play. A screen reader then reads the task with it.
if (document.getElementById("task")) {
  const move = document.querySelector(".held.fits") ?? document.querySelector(".choice");
  move.setAttribute("aria-describedby", "task");
  move.focus({ preventScroll: true });
}
