// Wraps localStorage and ignores its errors: storage can be blocked or full, and play must go on.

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
    // The value is not saved, so it is lost when this page closes.
  }
}

/** Every stored value whose key starts with `prefix`. */
export function recallAll(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`matador.${prefix}`));
    return keys.map((key) => JSON.parse(localStorage.getItem(key)));
  } catch {
    return [];
  }
}
