// A live table: keeps it up to date, and sends what the player does.

import { fetchFrame, formBody, parseFrame } from "./frames.js";
import { Line } from "./line.js";
import { saltFor } from "./salt.js";
import { play } from "./sound.js";
import { addSaid, chatVersion, noticeChat } from "./table/chat.js";
import { runClocks } from "./table/clock.js";
import { hand } from "./table/hand.js";
import { showScene, state } from "./table/scene.js";
import { shows, whenShowsChange } from "./table/shows.js";
import { setCall } from "./title.js";
import { clearTrouble, showTrouble } from "./trouble.js";

const POLL_MS = 1000;
const PASSING_BANNER_MS = 9000;

const table = document.getElementById("main");
const banner = document.getElementById("reconnecting");
const underWay = new Set();
let polling = null;

const line = new Line(`/ws/t/${table.dataset.code}/`, {
  ping: () => ({ ping: Number(state().version), chat: chatVersion(), shows: shows() }),
  query: () => `?${shows()}`,
  onFrame: receive,
  // While the socket is down, plain requests keep the game going if anything can.
  onState(isUp) {
    clearInterval(polling);
    if (isUp) {
      banner.hidden = true;
    } else {
      polling = setInterval(poll, POLL_MS);
      poll();
    }
  },
});

const pingNow = () => line.isUp && line.send(line.ping());
whenShowsChange(pingNow);

function receive(html) {
  const regions = parseFrame(html);
  const incoming = regions.get("state")?.firstElementChild.dataset;
  // A slow answer can arrive after a newer push. Only its refusal is still news.
  if (Number(incoming?.version) < Number(state().version)) {
    for (const id of regions.keys()) if (id !== "notice") regions.delete(id);
  }
  if (regions.has("said") && !addSaid(regions.get("said"))) pingNow();
  const statusBefore = state().status;
  if (showScene(regions).has("chat")) noticeChat();
  if (state().status !== statusBefore) document.getElementById("panel").togglePopover(false);
  attend();
}

function attend() {
  runClocks();
  if (setCall("table", state().call)) play(state().status === "waiting" ? "call" : "turn");
  if ("unconfirmed" in state() && !document.hidden) confirmSeat();
}

function confirmSeat() {
  const body = formBody(document.getElementById("actions"));
  body.set("salt", saltFor(table.dataset.code, table.dataset.commitment));
  request(table.dataset.sit, body);
}

/** Ask the server, unless the same is already being asked. Returns whether it answered. */
async function request(url, body) {
  const asked = `${url} ${body}`;
  if (underWay.has(asked)) return false;
  underWay.add(asked);
  try {
    receive(await fetchFrame(url, body));
    banner.hidden = true;
    if (body) clearTrouble();
    return true;
  } catch ({ response }) {
    banner.hidden = line.isUp;
    hand.takeBack();
    if (body) showTrouble(response);
    return false;
  } finally {
    underWay.delete(asked);
  }
}

function poll() {
  if (!document.hidden) request(location.pathname);
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!["move-form", "actions", "say"].includes(form.id)) return;
  event.preventDefault();
  const body = formBody(form, submitter);
  if (form.id === "move-form") {
    if (!hand.send(body.get("move"))) return;
    if (line.isUp) line.send({ move: body.get("move"), version: Number(body.get("version")) });
    else request(form.action, body);
  } else if (form.id === "say") {
    const notice = document.getElementById("notice");
    notice.replaceChildren();
    const wasSaid = (await request(form.action, body)) && !notice.querySelector(".toast:not(.is-local)");
    if (wasSaid && form.elements.text?.value === body.get("text")) form.reset();
  } else {
    request(submitter.formAction, body);
  }
});

document.addEventListener("visibilitychange", attend);
addEventListener("online", poll);
setTimeout(() => {
  for (const message of document.querySelectorAll("[data-passing]")) message.remove();
}, PASSING_BANNER_MS);
attend();
