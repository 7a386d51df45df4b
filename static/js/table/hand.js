// Picking a tile and choosing where it goes. The server lists the legal moves; no rule is here.

import { setOff } from "./motion.js";
import { isStill } from "./motion/stage.js";
import { shake } from "./motion/tiles.js";
import { expireToast, toast } from "./toast.js";
import { bringIntoView } from "./zoom.js";

const UNANSWERED_MS = 4000;

const all = (selector) => [...document.querySelectorAll(selector)];
const heldTile = (key) => document.getElementById(`tile-${key}`);
const choiceFor = (move) => all(".choice").find((choice) => choice.value === move);

const confirms = document.body.classList.contains("confirms-moves");

let picked = null;
let aimed = null;
let hinted = null;
let sent = null;
let unanswered = null;

function paint() {
  if (!heldTile(picked)?.classList.contains("fits")) picked = null;
  const offered = new Set(sent ? [] : hand.choices(picked).map((choice) => choice.value));
  for (const tile of all(".held")) {
    tile.setAttribute("aria-pressed", tile.dataset.tile === picked);
    tile.classList.toggle("is-hinted", tile.dataset.tile === choiceFor(hinted)?.dataset.tile);
    tile.classList.toggle("is-sent", tile.dataset.tile === choiceFor(sent)?.dataset.tile);
  }
  for (const choice of all(".choice")) {
    choice.classList.toggle("is-offered", offered.has(choice.value));
    choice.classList.toggle("is-hinted", choice.value === hinted);
  }
  for (const ghost of all(".ghost")) {
    const isSent = ghost.dataset.move === sent;
    ghost.classList.toggle("is-offered", offered.has(ghost.dataset.move));
    ghost.classList.toggle("is-sent", isSent);
    ghost.classList.toggle("is-hinted", !sent && ghost.dataset.move === hinted);
    ghost.classList.toggle("is-aimed", ghost.dataset.move === aimed && offered.has(aimed));
    ghost.setAttribute("transform", isSent && ghost.dataset.shift ? `translate(${ghost.dataset.shift})` : "");
  }
}

export const hand = {
  /** The buttons of a tile's legal moves. */
  choices: (key) => all(".choice").filter((choice) => choice.dataset.tile === key),

  pick(key) {
    picked = key;
    paint();
    bringIntoView(hinted ? ".ghost.is-hinted" : ".ghost.is-offered");
  },

  /** Highlight the move that a hint advises. Pass null to clear it. */
  pointOut(move) {
    hinted = move;
    hand.pick(choiceFor(move)?.dataset.tile ?? picked);
    choiceFor(move)?.focus();
  },

  play(move) {
    const choice = choiceFor(move);
    choice?.form.requestSubmit(choice);
  },

  /** Show a move as made, before the server has answered. False if one is already on its way. */
  send(move) {
    if (sent) return false;
    if (document.activeElement.matches(".choice")) heldTile(picked)?.focus();
    sent = move;
    picked = null;
    unanswered = setTimeout(hand.takeBack, UNANSWERED_MS);
    expireToast(0);
    paint();
    // A tile that was dragged to its place is there already.
    setOff(document.querySelector(".held.is-sent:not(.is-dragged)"));
    return true;
  },

  takeBack() {
    clearTimeout(unanswered);
    sent = null;
    paint();
  },

  /** Record where the focus is, so that `refresh` can restore it after a swap. */
  noteFocus() {
    const element = document.activeElement;
    return { element, wasInDock: Boolean(element.closest(".dock")), index: all(".held").indexOf(element) };
  },

  refresh({ element, wasInDock, index }) {
    paint();
    if (!wasInDock || element.isConnected || document.activeElement !== document.body) return;
    const tiles = all(".held");
    const next =
      (element.name === "move" && choiceFor(element.value)) ||
      tiles[Math.max(0, Math.min(index, tiles.length - 1))] ||
      document.querySelector(".dock :is(button, .button):not(#show)");
    // With nothing to press, park the focus in the dock. The next swap moves it to a control.
    (next || holdFocus()).focus({ preventScroll: true });
  },
};

function holdFocus() {
  const prompt = document.querySelector(".prompt, .cover h2") ?? document.querySelector(".dock");
  prompt.tabIndex = -1;
  return prompt;
}

function tap(tile, { byKeyboard }) {
  const key = tile.dataset.tile;
  const choices = hand.choices(key);
  if (!tile.classList.contains("fits")) {
    toast(tile.parentElement.dataset.misfit, "is-misfit");
    if (!isStill()) shake(tile);
  } else if (choices.length === 1 && (!confirms || picked === key)) {
    hand.play(choices[0].value);
  } else {
    hand.pick(picked === key && !(byKeyboard && choices.length) ? null : key);
    if (picked && byKeyboard) choices[0]?.focus();
  }
}

document.addEventListener("click", (event) => {
  const { target, detail } = event;
  // When moves need confirming, a draw or a pass takes two presses, as it has no tile to pick
  // first.
  const bare = confirms && target.closest(".choice:not([data-tile])");
  if (bare && bare.classList.toggle("is-armed")) event.preventDefault();
  const tile = target.closest(".held");
  const ghost = target.closest(".ghost:is(.is-offered, .is-hinted)");
  if (tile) tap(tile, { byKeyboard: detail === 0 });
  else if (ghost) hand.play(ghost.dataset.move);
  else if (target.closest("#board")) hand.pick(null);
});

// A focused or hovered choice lights up its ghost.
for (const type of ["focusin", "pointerover"]) {
  document.getElementById("turn").addEventListener(type, ({ target }) => {
    aimed = (target.closest(".choice") ?? document.activeElement).value;
    paint();
  });
}

document.addEventListener("keydown", (event) => {
  if (event.target.closest("input, textarea, select, #panel") || event.altKey || event.metaKey) return;
  if (event.key === "Escape" && picked) {
    heldTile(picked).focus();
    hand.pick(null);
  }
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const row = event.target.matches(".choice.is-offered") ? all(".choice.is-offered") : all(".held");
  if (!step || !row.length) return;
  event.preventDefault();
  row.at((row.indexOf(event.target) + step) % row.length).focus();
});

paint();
