// What this browser keeps for itself. Storage can be blocked or full, and play must go on.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`matador.${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`matador.${key}`, JSON.stringify(value));
  } catch {
    // It lasts for this page only.
  }
}

/** Everything that is kept under keys with this beginning. */
export function recallAll(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`matador.${prefix}`));
    return keys.map((key) => JSON.parse(localStorage.getItem(key)));
  } catch {
    return [];
  }
}
