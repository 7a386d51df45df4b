// The salt: this browser's random input to a deal. It is sent only once the commitment is saved.

import { recall, remember } from "./remember.js";

const SALT_BYTES = 16;

export function saltFor(code, commitment) {
  const bytes = crypto.getRandomValues(new Uint8Array(SALT_BYTES));
  const fresh = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const kept = recall(`deal.${code}`) ?? { commitment, salt: fresh };
  remember(`deal.${code}`, kept);
  return kept.salt;
}

// Joining or accepting confirms the seat too, so its one request has to carry the salt.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-salts]");
  if (button) Object.assign(button, { name: "salt", value: saltFor(button.dataset.salts, button.dataset.commitment) });
});

// A rematch has no commitment until its page opens, so tell the server that the salt comes later.
document.addEventListener("click", ({ target }) => target.closest("button#rematch")?.setAttribute("name", "salt_follows"));
