// The score pad: tapping tiles adds their pips to a side's total. The server does the scoring.

import { recall, remember } from "./remember.js";

const form = document.getElementById("pad");
const sides = [...form.querySelectorAll("[data-side]")];
const tiles = [...form.querySelectorAll("[data-pips]")];
// Where going out wins, each side has a box to tick for it, and that side's pips do not count.
const outs = [...form.querySelectorAll('[name="out"]')];
const counting = form.querySelector("output");
let side = sides[0]?.dataset.side;

// Save the pips locally: the real tiles may be shuffled before anyone notices a failed submit.
const boxes = sides.map((one) => one.querySelector("input"));
const round = [location.pathname, form.elements.seen.value, form.elements.round?.value, ...boxes.map((box) => box.ariaLabel)].join();
const keep = () => remember("pad", { round, pips: boxes.map((box) => box.value), out: outs.findIndex((out) => out.checked) });
const kept = recall("pad");
if (kept?.round === round) {
  boxes.forEach((box, number) => (box.value = kept.pips[number]));
  outs.forEach((out, number) => (out.checked = number === kept.out));
}
paint();

function paint() {
  keep();
  for (const one of sides) one.querySelector("[aria-pressed]").ariaPressed = one.dataset.side === side;
  outs.forEach((out, number) => (boxes[number].disabled = out.checked));
  if (counting) counting.value = `${form.elements[side].ariaLabel}: ${form.elements[side].value || "–"}`;
  for (const tile of tiles) {
    tile.ariaPressed = tile.dataset.heldBy === side;
    tile.disabled = form.elements[side].disabled || ![undefined, side].includes(tile.dataset.heldBy);
  }
}

function choose({ target }) {
  side = target.closest("[data-side]")?.dataset.side ?? side;
  paint();
}

function chooseNext() {
  const names = boxes.filter((box) => !box.disabled).map((box) => box.name);
  side = names[(names.indexOf(side) + 1) % names.length];
}

/** Deselect the current side's tapped tiles, because a typed number replaces the whole hand. */
function letGo() {
  for (const tile of tiles) if (tile.dataset.heldBy === side) delete tile.dataset.heldBy;
  paint();
}

function toggle(tile) {
  const box = form.elements[side];
  box.value = Number(box.value) + Number(tile.dataset.pips) * (tile.dataset.heldBy ? -1 : 1);
  if (tile.dataset.heldBy) delete tile.dataset.heldBy;
  else tile.dataset.heldBy = side;
  if (box.value === "0" && !tiles.some((one) => one.dataset.heldBy === side)) box.value = "";
}

function goOut(ticked) {
  for (const out of outs) out.checked = out === ticked;
  form.elements[side].value = ticked ? "" : 0;
  letGo();
  side = boxes.find((box) => !box.value && !box.disabled)?.name ?? side;
}

// Focus selects a side only on its number box, because Tab passes every side's buttons on the way
// to the tiles.
for (const box of boxes) box.addEventListener("focus", choose);
form.addEventListener("input", ({ target }) => boxes.includes(target) && letGo());
form.addEventListener("click", (event) => {
  choose(event);
  const tile = event.target.closest("[data-pips]");
  if (tile) toggle(tile);
  if (event.target.closest("[data-next]")) chooseNext();
  if (event.target.closest("[data-went-out]")) goOut();
  if (outs.includes(event.target) && event.target.checked) goOut(event.target);
  paint();
});
