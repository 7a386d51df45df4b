// A live table: keeps it up to date, and sends what the player does.

import { attendToCalls, told } from "./calls.js";
import { fetchFrame, formBody, parseFrame } from "./frames.js";
import { Line, backOff } from "./line.js";
import { saltFor } from "./salt.js";
import { play } from "./sound.js";
import { inBatches } from "./table/batching.js";
import { addSaid, chatVersion, noticeChat } from "./table/chat.js";
import { runClocks } from "./table/clock.js";
import { guardCover, noteOwnMove } from "./table/cover.js";
import { hand } from "./table/hand.js";
import { showScene, state } from "./table/scene.js";
import { shows, whenShowsChange } from "./table/shows.js";
import { setCall } from "./title.js";
import { clearTrouble, showTrouble } from "./trouble.js";

const PASSING_BANNER_MS = 9000;
const MOVE_ON_MS = 1500;
const STILL_LOOKING_MS = 2000;
const WARN_AFTER_MS = 1000;

const table = document.getElementById("main");
const banner = document.getElementById("reconnecting");
const underWay = new Set();
let polling = null;
let isPolling = false;
let polls = 0;
let movingOn = null;
let holdOffUntil = 0;

const receiveInBatches = inBatches(receive);
const line = new Line(`/ws/t/${table.dataset.code}/`, {
  ping: () => ({ ping: Number(state().version), chat: chatVersion(), shows: shows() }),
  query: () => `${shows()}&${told()}`,
  onFrame: (html) => receiveInBatches(parseFrame(html)),
  // While the socket is down, poll over HTTP to keep the game going.
  onState(isUp) {
    clearTimeout(polling);
    [isPolling, polls] = [!isUp, 0];
    if (isUp) banner.hidden = !line.isStalled;
    else poll();
  },
  onStall: () => (banner.hidden = !line.isStalled),
});

const warnIfDown = () => (banner.hidden = line.isUp && !line.isStalled);
const pingNow = () => line.isUp && line.send(line.ping());
whenShowsChange(pingNow);
// A clock starts only for players who have the table in view, so the page keeps saying that it has.
// The answer also makes the page confirm its seat again, if that has failed.
setInterval(() => ("starting" in state() || "unconfirmed" in state()) && !document.hidden && pingNow(), STILL_LOOKING_MS);

function receive(regions) {
  const incoming = regions.get("state")?.firstElementChild.dataset;
  // A slow response can arrive after a newer push. Then keep only its notice and the header.
  if (Number(incoming?.version) < Number(state().version)) {
    for (const id of regions.keys()) if (!["notice", "counts", "bar", "standing"].includes(id)) regions.delete(id);
  }
  if (regions.has("said") && !addSaid(regions.get("said"))) pingNow();
  const statusBefore = state().status;
  if (showScene(regions).has("chat")) noticeChat();
  if (state().status !== statusBefore) {
    document.getElementById("panel").togglePopover(false);
    // The ping tells the server that the player has seen the deal.
    pingNow();
  }
  attend();
  if (regions.has("counts")) attendToCalls();
}

/** After a move in a slow game, go to the next game that awaits a move, unless there is more to see here. */
function moveOnSoon() {
  const [{ version, position }, round] = [state(), (at) => at.split(".")[0]];
  clearTimeout(movingOn);
  movingOn = setTimeout(() => {
    const isDone = state().version !== version && state().status === "playing" && !state().call;
    const isBusy = document.activeElement.closest("#panel") || document.querySelector(".toast");
    if (isDone && !isBusy && round(state().position) === round(position)) document.getElementById("next-turn")?.click();
  }, MOVE_ON_MS);
}

function attend() {
  guardCover();
  runClocks();
  if (setCall("table", state().call)) play(state().status === "waiting" ? "call" : "turn");
  if ("unconfirmed" in state() && !document.hidden) confirmSeat();
}

function confirmSeat() {
  const body = formBody(document.getElementById("actions"));
  body.set("salt", saltFor(table.dataset.code, table.dataset.commitment));
  request(table.dataset.sit, body);
}

/** Send a request and show its frame, unless the same request is in flight. Returns whether it worked. */
async function request(url, body) {
  const asked = `${url} ${body}`;
  if (underWay.has(asked)) return false;
  underWay.add(asked);
  try {
    receive(parseFrame(await fetchFrame(url, body)));
    banner.hidden = true;
    if (body) clearTrouble();
    return true;
  } catch ({ response }) {
    warnIfDown();
    holdOffUntil = Date.now() + 1000 * (response?.status === 503 ? response.headers.get("Retry-After") : 0);
    hand.takeBack();
    if (body) showTrouble(response);
    return false;
  } finally {
    underWay.delete(asked);
  }
}

/** Fetch the table over HTTP, repeatedly. The wait between fetches grows while nothing changes. */
async function poll() {
  const [version, askedAt] = [state().version, Date.now()];
  if (!document.hidden && askedAt >= Math.max(holdOffUntil, line.quietUntil)) {
    // On a dead network a request takes long to fail, so the banner does not wait for that.
    const warning = setTimeout(warnIfDown, WARN_AFTER_MS);
    await request(location.pathname);
    clearTimeout(warning);
  }
  polls = state().version === version ? polls + 1 : 0;
  clearTimeout(polling);
  // A slow response means a busy server, so wait longer in proportion.
  if (isPolling) polling = setTimeout(poll, backOff(polls) + 3 * Math.min(Date.now() - askedAt, 2000));
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!["move-form", "actions", "say", "keep"].includes(form.id)) return;
  event.preventDefault();
  const body = formBody(form, submitter);
  if (form.id === "move-form") {
    if (!hand.send(body.get("move"))) return;
    polls = 0;
    noteOwnMove();
    if ("slow" in table.dataset) moveOnSoon();
    if (line.isUp) line.send({ move: body.get("move"), version: Number(body.get("version")) });
    else request(form.action, body);
  } else if (form.id !== "actions") {
    const notice = document.getElementById("notice");
    notice.replaceChildren();
    const typed = () => form.elements.text ?? form.elements.player;
    const sent = typed()?.value;
    const wasTaken = (await request(form.action, body)) && !notice.querySelector(".toast:not(.is-local)");
    if (wasTaken && typed()?.value === sent) form.reset();
  } else if (!submitter.ariaBusy) {
    const { textContent: label, dataset } = submitter;
    if (dataset.busy) Object.assign(submitter, { ariaBusy: "true", textContent: dataset.busy });
    await request(submitter.formAction, body);
    if (dataset.busy) Object.assign(submitter, { ariaBusy: null, textContent: label });
    if (submitter.id === "pause") document.getElementById("panel").togglePopover(false);
  }
});

document.addEventListener("visibilitychange", attend);
addEventListener("online", poll);
setTimeout(() => {
  for (const message of document.querySelectorAll("[data-passing]")) message.remove();
}, PASSING_BANNER_MS);
attend();
