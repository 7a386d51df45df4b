// Parses a game record. It accepts and refuses the same input as the server's reader.

import { DEFAULTS, canBePlayed, lowFirst, tilesOf } from "./replay.js";

const LAST_ROUND = 1000;
const SPACE = /[\p{White_Space}\x1c-\x1f]+/u;
const STRING_OR_NUMBER = /("[^"\\]*(?:\\.[^"\\]*)*"?)(\s*:)?|-?(?:0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?/gis;

const words = (text) => text.split(SPACE).filter(Boolean);
const lowered = (value) => (typeof value === "string" ? words(value).join(" ").toLowerCase() : value);
const notation = (text) => words(text.toLowerCase().replaceAll("|", "-"));

function demand(isSo) {
  if (!isSo) throw new Error("Not a record");
}

/** JSON.parse, except that it keeps repeated keys, never reads 2.0 as 2, and allows line breaks in strings. */
function parse(text) {
  const kept = (token, string, colon, fraction, exponent, at) => {
    if (!string) return fraction || exponent ? " 0.5 " : token;
    const escaped = string.replace(/[\t-\r]/g, " ");
    return colon ? `"${at} ${escaped.slice(1)}${colon}` : escaped;
  };
  return JSON.parse(text.replace(STRING_OR_NUMBER, kept));
}

/** A copy of an object with its keys in lower case, limited to the `known` keys if those are given. */
function fields(value, known) {
  demand(value?.constructor === Object);
  const pairs = Object.entries(value)
    .map(([key, item]) => [lowered(key.replace(/^\d+ /, "")), item])
    .filter(([key]) => !known || known.includes(key));
  demand(new Set(pairs.map(([key]) => key)).size === pairs.length);
  return Object.fromEntries(pairs);
}

const settings = (value, known) =>
  Object.fromEntries(Object.entries(fields(value, known)).map(([key, item]) => [key, lowered(item)]));

function digits(text, pattern) {
  if (text === undefined) return undefined;
  const squeezed = words(text).join("");
  demand(pattern.test(squeezed));
  return squeezed;
}

const digest = (text) => digits(text, /^[0-9a-f]{64}$/i)?.toLowerCase();

function readRound(value, rules, isCommitted) {
  const { secret, deck, moves } = fields(value, ["secret", "deck", "moves"]);
  demand((secret !== undefined) === isCommitted && (deck === undefined) === isCommitted);
  if (isCommitted) return { secret: digest(secret), moves: notation(moves) };
  const tiles = notation(deck);
  demand(tiles.every((tile) => /^\d-\d$/.test(tile)) && String(tiles.map(lowFirst).sort()) === String(tilesOf(rules)));
  return { deck: tiles.map(lowFirst), moves: notation(moves) };
}

function readResult(value) {
  const result = settings(value, ["status", "outcome", "scores", "winner", "annulled", "forfeited"]);
  const { scores = [], forfeited = [] } = result;
  demand(scores.every(Number.isInteger) && forfeited.every(Number.isInteger));
  return result;
}

/** The record in this text. Throws if there is none. */
export function readRecord(text) {
  const known = ["format", "rules", "commitment", "salt", "rounds", "result", "code", "names"];
  const { format, rules = {}, commitment, salt, rounds, result, code } = fields(parse(text), known);
  const options = { ...DEFAULTS, ...settings(rules) };
  demand(lowered(format) === "matador/1" && canBePlayed(options) && rounds.length <= LAST_ROUND);
  return {
    rules: options,
    commitment: digest(commitment),
    salt: digits(salt, /^[0-9a-f,]*$/i) ?? "",
    rounds: rounds.map((round) => readRound(round, options, commitment !== undefined)),
    result: readResult(result ?? {}),
    code: lowered(code),
  };
}
