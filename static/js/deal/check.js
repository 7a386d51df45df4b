// Deals a record's rounds again from their secrets, and plays its moves on them.

import { TILES, areKnown, lowFirst, playRound } from "./replay.js";

const words = (text) => text.replaceAll("|", "-").split(" ").filter(Boolean);
const bytes = (digits) => Uint8Array.from(digits.match(/../g), (pair) => parseInt(pair, 16));
const hex = (buffer) => [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const squeezed = (text) => text?.replaceAll(" ", "");

async function deckFor(secret, salt) {
  const key = await crypto.subtle.importKey("raw", bytes(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const sign = (tile) => crypto.subtle.sign("HMAC", key, new TextEncoder().encode(`${salt}:${tile}`));
  const marked = await Promise.all(TILES.map(async (tile) => `${hex(await sign(tile))} ${tile}`));
  return marked.sort().map((line) => line.split(" ")[1]);
}

/** Forgives what the server's reader does: case, a byte order mark, and stray white space. */
export function readRecord(text) {
  const record = JSON.parse(text.toLowerCase().replace(/\s+|\\[nrt]/g, " "));
  if (record.format.trim() !== "matador/1" || !areKnown(record.rules ?? {})) throw new Error("Unknown format or rule");
  return { rules: {}, ...record, commitment: squeezed(record.commitment), salt: squeezed(record.salt) ?? "" };
}

/** The finding, where it was made, and the decks. Throws if the record's shape is wrong. */
export async function checkRecord({ rules, commitment, salt, rounds }) {
  const decks = [];
  let [link, scores, mayGoOn] = [commitment, [0, 0, 0, 0], true];
  for (const [index, round] of rounds.entries()) {
    const secret = squeezed(round.secret);
    if (commitment && hex(await crypto.subtle.digest("SHA-256", bytes(secret))) !== link) {
      return { finding: "secret", round: index + 1, decks };
    }
    link = secret;
    const deck = commitment ? await deckFor(secret, salt) : words(round.deck).map(lowFirst);
    if (String([...deck].sort()) !== String(TILES)) throw new Error("Not a whole set");
    decks.push(deck);
    const { illegal, points } = playRound(rules, deck, words(round.moves));
    if (illegal || !mayGoOn) return { finding: "move", round: index + 1, decks };
    scores = scores.map((score, side) => score + (points?.[side] ?? 0));
    mayGoOn = points && Math.max(...scores) < (rules.target ?? 100);
  }
  return { finding: !rounds.length ? "empty" : commitment ? "sound" : "scripted", decks };
}
