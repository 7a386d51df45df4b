// The tab's title says what is waiting for the player.

const plainTitle = document.title.replace(/^\(\d+\) /, "");
const calls = new Map();
let count = "";

function show() {
  document.title = count + [...calls.values(), plainTitle].filter(Boolean).join(" · ");
}

/** Set or clear the alert that `source` shows in the title. Returns whether the alert is new. */
export function setCall(source, text) {
  const isNew = Boolean(text) && calls.get(source) !== text;
  calls.set(source, text);
  show();
  return isNew;
}

/** Set or clear the number of games that wait for the player's move. */
export function setCount(turns) {
  count = turns ? `(${turns}) ` : "";
  show();
}
