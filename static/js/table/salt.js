// This browser's share of the deal. It is sent only after the commitment has been seen, and kept.

import { formBody } from "../frames.js";
import { recall, remember } from "../remember.js";

const SALT_BYTES = 16;

let isSending = false;

function saltFor(table) {
  const { code, commitment } = table.dataset;
  const bytes = crypto.getRandomValues(new Uint8Array(SALT_BYTES));
  const fresh = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const kept = recall(`deal.${code}`) ?? { commitment, salt: fresh };
  remember(`deal.${code}`, kept);
  return kept.salt;
}

export async function confirmSeat(table, request) {
  if (isSending) return;
  isSending = true;
  const body = formBody(document.getElementById("actions"));
  body.set("salt", saltFor(table));
  await request(table.dataset.sit, body);
  isSending = false;
}

// Joining confirms the seat too, so its one request has to carry the salt.
document.addEventListener("click", ({ target }) => {
  const join = target.closest("#join");
  if (join) Object.assign(join, { name: "salt", value: saltFor(document.getElementById("main")) });
});
