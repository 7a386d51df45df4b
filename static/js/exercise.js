// The lesson and retried decisions: the table's own hand and board, with each move checked over plain HTTP.

import { fetchFrame, formBody, parseFrame } from "./frames.js";
import { hand } from "./table/hand.js";
import { showScene } from "./table/scene.js";
import { clearTrouble, showTrouble } from "./trouble.js";

const form = document.getElementById("move-form");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = formBody(form, event.submitter);
  if (!hand.send(body.get("move"))) return;
  try {
    showScene(parseFrame(await fetchFrame(`${form.action}?${body}`)));
    document.getElementById("onward")?.focus();
    clearTrouble();
  } catch ({ response }) {
    showTrouble(response);
    hand.takeBack();
  }
});
