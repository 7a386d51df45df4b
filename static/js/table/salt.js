// This browser's share of the deal. It is sent only after the commitment has been seen, and kept.

import { formBody } from "../frames.js";
import { recall, remember } from "../remember.js";

const SALT_BYTES = 16;

let isSending = false;

export async function confirmSeat(table, request) {
  if (isSending) return;
  isSending = true;
  const { code, commitment, sit } = table.dataset;
  const bytes = crypto.getRandomValues(new Uint8Array(SALT_BYTES));
  const fresh = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const kept = recall(`deal.${code}`) ?? { commitment, salt: fresh };
  remember(`deal.${code}`, kept);
  const body = formBody(document.getElementById("actions"));
  body.set("salt", kept.salt);
  await request(sit, body);
  isSending = false;
}
