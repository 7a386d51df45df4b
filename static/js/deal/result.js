// Whether the result that a record states is one that its moves can have had.

const standing = (status, outcome = null, winner = null, annulled = false) => ({ status, outcome, winner, annulled });

function* standings({ scores, winner, rounds, inRound }, sides, anyLeft) {
  if (winner === null && sides.length > 1) {
    const undealt = !rounds && !anyLeft;
    if (undealt) yield* [standing("waiting"), standing("aborted", "cancelled")];
    // A round under way is exported only once the game is over, as its secret shows every hand.
    if (!inRound) yield standing("playing");
    if (undealt || inRound) yield standing("aborted", "no_show");
    if (undealt || rounds) yield* [standing("aborted", "expired"), standing("aborted", "moderated")];
  }
  const outcomes = [winner !== null && "target", anyLeft && rounds && "forfeit"].filter(Boolean);
  // At the target, the best side that stayed wins. Short of it any may: the others can be bots that lead.
  const winners = winner === null ? sides : [...sides].sort((a, b) => scores[b] - scores[a]).slice(0, 1);
  for (const outcome of outcomes) {
    for (const side of winners) yield* [false, true].map((annulled) => standing("finished", outcome, side, annulled));
  }
}

/** A key left out is no claim. No move shows a forfeit, so `forfeited` is taken at the record's word. */
export function fitsGame(stated, game, players) {
  const { scores = game.scores, forfeited = [] } = stated;
  const stayed = [...Array(players).keys()].filter((seat) => !forfeited.includes(seat));
  if (String(scores) !== String(game.scores) || stayed.length + forfeited.length !== players) return false;
  const sides = [...scores.keys()].filter((side) => stayed.some((seat) => seat % scores.length === side));
  const isStated = (possible) => Object.entries(possible).every(([key, value]) => !(key in stated) || stated[key] === value);
  return [...standings(game, sides, forfeited.length > 0)].some(isStated);
}
