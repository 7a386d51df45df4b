// Deals a record's rounds again from their secrets, and plays its moves on them.

import { playRound, tilesOf } from "./replay.js";
import { fitsGame } from "./result.js";

const bytes = (digits) => Uint8Array.from(digits.match(/../g), (pair) => parseInt(pair, 16));
const hex = (buffer) => [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

async function deckFor(rules, secret, salt) {
  const key = await crypto.subtle.importKey("raw", bytes(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const sign = (tile) => crypto.subtle.sign("HMAC", key, new TextEncoder().encode(`${salt}:${tile}`));
  const marked = await Promise.all(tilesOf(rules).map(async (tile) => `${hex(await sign(tile))} ${tile}`));
  return marked.sort().map((line) => line.split(" ")[1]);
}

/** Replay every round. Returns the decks, and either the resulting game or the first fault. */
async function playMoves({ rules, commitment, rounds }, salt) {
  const decks = [];
  const game = { scores: Array(rules.teams ? 2 : rules.players).fill(0), winner: null, rounds: rounds.length, inRound: false };
  let link = commitment;
  for (const [index, { secret, deck, moves }] of rounds.entries()) {
    const failed = (fault) => ({ ...fault, round: index + 1, decks });
    if (game.inRound || game.winner !== null) return failed({ finding: "overrun" });
    if (commitment && hex(await crypto.subtle.digest("SHA-256", bytes(secret))) !== link) return failed({ finding: "secret" });
    link = secret;
    decks.push(deck ?? (await deckFor(rules, secret, salt)));
    const { fault, points } = playRound(rules, decks[index], moves);
    if (fault) return failed(fault);
    game.scores = game.scores.map((score, side) => score + (points?.[side] ?? 0));
    game.inRound = !points;
    const best = Math.max(...game.scores);
    const leadsAlone = game.scores.indexOf(best) === game.scores.lastIndexOf(best);
    const isUp = points && index + 1 >= (rules.round_limit ?? Infinity) && leadsAlone;
    if (isUp || best >= rules.target) game.winner = game.scores.indexOf(best);
  }
  return { game, decks };
}

/** Check a record. Returns the finding, the place of any fault, the decks, and the game if its moves are legal. */
export async function checkRecord(record) {
  const { rules, commitment, salt, rounds, result } = record;
  // Capitals in a salt most likely come from retyping, but another program may have dealt with them.
  let played = await playMoves(record, salt.toLowerCase());
  if (!played.game && salt !== salt.toLowerCase()) played = await playMoves(record, salt);
  if (!played.game) return played;
  if (!fitsGame(result, played.game, rules.players)) return { ...played, finding: "result" };
  return { ...played, finding: !rounds.length ? "empty" : commitment ? "sound" : "scripted" };
}
