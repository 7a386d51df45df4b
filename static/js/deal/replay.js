// A second, small implementation of the rules, so that checking a deal takes nothing on trust.

const HAND_SIZES = { 2: 7, 3: 6, 4: 5 };

export const TILES = [0, 1, 2, 3, 4, 5, 6].flatMap((low, _, halves) => halves.slice(low).map((high) => `${low}-${high}`));

const halvesOf = (tile) => tile.split("-").map(Number);
const pips = (tile) => halvesOf(tile)[0] + halvesOf(tile)[1];
const isMatador = (tile) => pips(tile) % 7 === 0;
export const lowFirst = (tile) => halvesOf(tile).sort().join("-");

const SWITCH = [true, false];
const OPTIONS = {
  players: [2, 3, 4],
  teams: SWITCH,
  draw: ["one", "until_playable"],
  target: Array.from({ length: 226 }, (_, n) => n + 25),
  free_draw: SWITCH,
  crosswise: SWITCH,
  round_limit: [null, ...Array.from({ length: 12 }, (_, n) => n + 1)],
};

export const areKnown = (rules) =>
  Object.entries(rules).every(([name, value]) => Object.hasOwn(OPTIONS, name) && OPTIONS[name].includes(value)) && (!rules.teams || rules.players === 4);

function leadRank(tile) {
  const [low, high] = halvesOf(tile);
  return (low === high) * 1000 + pips(tile) * 10 + high;
}

/** Plays a round's moves. Returns the first `fault`, or else each side's `points` (null if unfinished). */
export function playRound(rules, deck, moves) {
  const { players, teams, draw, free_draw, crosswise } = rules;
  const boneyard = [...deck];
  const hands = Array.from({ length: players }, () => boneyard.splice(0, HAND_SIZES[players]));
  const ranks = hands.map((hand) => Math.max(...hand.map(leadRank)));
  let seat = ranks.indexOf(Math.max(...ranks));
  let ends = null;

  const shows = (tile, open) => (crosswise && isMatador(tile) ? halvesOf(tile) : [open]);
  const joins = (tile, half, end) => isMatador(tile) || ends[end].includes(7 - half);
  const fits = (tile) => !ends || ["l", "r"].some((end) => halvesOf(tile).some((half) => joins(tile, half, end)));
  const isOver = () => hands.some((hand) => !hand.length) || !(boneyard.length || hands.flat().some(fits));

  function make(move, hand) {
    if (move === "pass") return !boneyard.length && !hand.some(fits);
    if (move === "draw") {
      const mayDraw = boneyard.length > 0 && (!hand.some(fits) || (free_draw && ends));
      return mayDraw && hand.push(boneyard.shift());
    }
    const [, end, written] = move.match(/^([lr]?)([0-6]-[0-6])$/) ?? [];
    const tile = written && lowFirst(written);
    if (!hand.includes(tile) || Boolean(end) !== Boolean(ends)) return false;
    const [first, second] = halvesOf(end ? written : tile);
    if (end && (!joins(tile, first, end) || (crosswise && isMatador(tile) && first > second))) return false;
    ends = end ? { ...ends, [end]: shows(tile, second) } : { l: shows(tile, first), r: shows(tile, second) };
    return hand.splice(hand.indexOf(tile), 1);
  }

  for (const [index, move] of moves.entries()) {
    if (isOver()) return { fault: { finding: "overrun" } };
    if (!make(move, hands[seat])) return { fault: { finding: "move", move: index + 1, seat } };
    if (move !== "draw" || draw !== "until_playable") seat = (seat + 1) % players;
  }
  if (!isOver()) return { points: null };
  const held = Array(teams ? 2 : players).fill(0);
  hands.forEach((hand, number) => hand.forEach((tile) => (held[number % held.length] += pips(tile))));
  const fewest = Math.min(...held);
  const prize = held.filter((own) => own === fewest).length > 1 ? 0 : held.reduce((a, b) => a + b) - 2 * fewest;
  return { points: held.map((own) => (own === fewest ? prize : 0)) };
}
