// Tapping tiles into a side's pips. The server does the scoring.

const form = document.getElementById("pad");
const sides = [...form.querySelectorAll("[data-side]")];
const tiles = [...form.querySelectorAll("[data-pips]")];
let side = sides[0]?.dataset.side;

function paint() {
  for (const button of sides) button.ariaPressed = button.dataset.side === side;
  for (const tile of tiles) {
    tile.ariaPressed = tile.dataset.heldBy === side;
    tile.disabled = ![undefined, side].includes(tile.dataset.heldBy);
  }
}

form.addEventListener("click", ({ target }) => {
  side = target.closest("[data-side]")?.dataset.side ?? side;
  const tile = target.closest("[data-pips]");
  if (tile) {
    if (tile.dataset.heldBy) delete tile.dataset.heldBy;
    else tile.dataset.heldBy = side;
    const held = tiles.filter((one) => one.dataset.heldBy === side);
    form.elements[side].value = held.reduce((sum, one) => sum + Number(one.dataset.pips), 0);
  }
  paint();
});
