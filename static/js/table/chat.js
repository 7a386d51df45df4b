// Adds lines to the chat, and flags new ones while it is off screen, unless the player has hidden
// it.

import { forgetRegion } from "../frames.js";
import { recall, remember } from "../remember.js";
import { announce, toast } from "./toast.js";

const box = document.getElementById("chat-box");
const panel = document.getElementById("panel");
const opener = document.getElementById("panel-opener");
const { code, slow } = document.getElementById("main").dataset;
const isSlow = slow !== undefined;
const READ = `chat.${code}`;
const newest = () => document.querySelector("#chat li:last-child");
let seen = Number(newest()?.dataset.line ?? 0);

if (box && recall("chatHidden")) box.open = false;
box?.addEventListener("toggle", () => remember("chatHidden", !box.open));
panel.addEventListener("toggle", markRead);
// In a slow game, messages may have arrived while the page was closed.
if (panel.clientWidth) markRead();
else if (isSlow && seen > recall(READ) && box?.open && !newest().matches(".is-own")) opener.classList.add("has-news");

function markRead() {
  opener.classList.remove("has-news");
  if (isSlow && seen) remember(READ, seen);
}

const list = () => document.querySelector("#chat ol");

export const chatVersion = () => (list() ? Number(list().dataset.said) : undefined);

/** Append the new chat lines in a `said` region. Returns false if earlier lines were missed. */
export function addSaid(region) {
  const said = region.firstElementChild;
  const step = said.dataset.said - chatVersion();
  if (step !== 1) return !(step > 1);
  list().dataset.said = said.dataset.said;
  list().append(...said.children);
  forgetRegion("chat");
  noticeChat();
  return true;
}

export function noticeChat() {
  const line = newest();
  if (!line || Number(line.dataset.line) <= seen) return;
  seen = Number(line.dataset.line);
  if (!box.open || line.matches(".is-own")) return;
  const text = `${line.querySelector("a").textContent}: ${line.querySelector("bdi").textContent}`;
  if (panel.clientWidth) {
    markRead();
    announce(text);
  } else {
    opener.classList.add("has-news");
    const glimpse = toast(text, "is-chat");
    const report = line.querySelector(".report")?.cloneNode(true);
    if (report) glimpse.append(report);
  }
}
