// A second, small implementation of the rules, so that checking a deal takes nothing on trust.

const HAND_SIZES = { 6: { 2: 7, 3: 6, 4: 5 }, 9: { 2: 7, 3: 7, 4: 7, 5: 7, 6: 7, 7: 5, 8: 5 } };

const range = (low, high) => Array.from({ length: high - low + 1 }, (_, n) => low + n);
export const tilesOf = ({ set }) => range(0, set).flatMap((low) => range(low, set).map((high) => `${low}-${high}`));
const handSize = ({ hand, set, players }) => hand ?? HAND_SIZES[set][players];

const halvesOf = (tile) => tile.split("-").map(Number);
const pips = (tile) => halvesOf(tile)[0] + halvesOf(tile)[1];
export const lowFirst = (tile) => halvesOf(tile).sort().join("-");

const SWITCH = [true, false];
const OPTIONS = {
  players: range(2, 8),
  teams: SWITCH,
  draw: ["one", "until_playable"],
  target: range(25, 250),
  free_draw: SWITCH,
  crosswise: SWITCH,
  round_limit: [null, ...range(1, 12)],
  set: [6, 9],
  hand: [null, ...range(3, 7)],
  reserve: [0, 2],
  lead: ["any", "highest"],
  scoring: ["fewest", "out_wins"],
};
export const DEFAULTS = { players: 2, target: 100, set: 6, reserve: 0 };

export function canBePlayed(rules) {
  const { players, teams, set, reserve } = rules;
  if (!Object.entries(rules).every(([name, value]) => Object.hasOwn(OPTIONS, name) && OPTIONS[name].includes(value))) return false;
  return (!teams || players === 4) && players in HAND_SIZES[set] && players * handSize(rules) + reserve <= tilesOf(rules).length;
}

function leadRank(tile) {
  const [low, high] = halvesOf(tile);
  return (low === high) * 1000 + pips(tile) * 10 + high;
}

/** Plays a round's moves. Returns the first `fault`, or else each side's `points` (null if unfinished). */
export function playRound(rules, deck, moves) {
  const { players, teams, draw, free_draw, crosswise, set, reserve, lead } = rules;
  const boneyard = [...deck];
  const hands = Array.from({ length: players }, () => boneyard.splice(0, handSize(rules)));
  const ranks = hands.map((hand) => Math.max(...hand.map(leadRank)));
  let seat = ranks.indexOf(Math.max(...ranks));
  let ends = null;

  const total = set + 1;
  const isMatador = (tile) => [0, total].includes(pips(tile));
  const canDraw = () => boneyard.length > reserve;
  const shows = (tile, open) => (crosswise && isMatador(tile) ? halvesOf(tile) : [open]);
  const joins = (tile, half, end) => isMatador(tile) || ends[end].includes(total - half);
  const fits = (tile) => !ends || ["l", "r"].some((end) => halvesOf(tile).some((half) => joins(tile, half, end)));
  const isOver = () => hands.some((hand) => !hand.length) || !(canDraw() || hands.flat().some(fits));

  function make(move, hand) {
    if (move === "pass") return !canDraw() && !hand.some(fits);
    if (move === "draw") {
      const mayDraw = canDraw() && (!hand.some(fits) || (free_draw && ends));
      return mayDraw && hand.push(boneyard.shift());
    }
    const [, end, written] = move.match(/^([lr]?)(\d-\d)$/) ?? [];
    const tile = written && lowFirst(written);
    if (!hand.includes(tile) || Boolean(end) !== Boolean(ends)) return false;
    if (!ends && lead === "highest" && leadRank(tile) !== Math.max(...ranks)) return false;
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
  return { points: isOver() ? score(rules, hands) : null };
}

/** Each side's points for a round that has ended with these hands. */
function score({ players, teams, scoring }, hands) {
  const held = Array(teams ? 2 : players).fill(0);
  hands.forEach((hand, number) => hand.forEach((tile) => (held[number % held.length] += pips(tile))));
  const [all, fewest] = [held.reduce((a, b) => a + b), Math.min(...held)];
  const out = hands.findIndex((hand) => !hand.length);
  if (scoring === "out_wins" && out >= 0) return held.map((own, side) => (side === out % held.length ? all - own : 0));
  if (held.filter((own) => own === fewest).length > 1) return held.map(() => 0);
  const prize = all - fewest * (scoring === "out_wins" ? held.length : 2);
  return held.map((own) => (own === fewest ? prize : 0));
}
