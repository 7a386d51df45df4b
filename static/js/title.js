// The tab's title says what is waiting for the player.

const plainTitle = document.title;
const calls = new Map();

/** Set or clear one source's call. Returns whether it is a new one. */
export function setCall(source, text) {
  const isNew = Boolean(text) && calls.get(source) !== text;
  calls.set(source, text);
  document.title = [...calls.values(), plainTitle].filter(Boolean).join(" · ");
  return isNew;
}
