// Checks that the result which a record states is possible, given the record's moves.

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
  // At the target, the best side that did not forfeit wins. Before it, any side that did not
  // forfeit may win, because the sides ahead of it may be bots.
  const winners = winner === null ? sides : [...sides].sort((a, b) => scores[b] - scores[a]).slice(0, 1);
  for (const outcome of outcomes) {
    for (const side of winners) yield* [false, true].map((annulled) => standing("finished", outcome, side, annulled));
  }
}

/** Whether `stated` is a possible result. Missing keys go unchecked, and `forfeited` is trusted: no move shows it. */
export function fitsGame(stated, game, players) {
  const { scores = game.scores, forfeited = [] } = stated;
  const stayed = [...Array(players).keys()].filter((seat) => !forfeited.includes(seat));
  if (String(scores) !== String(game.scores) || stayed.length + forfeited.length !== players) return false;
  const sides = [...scores.keys()].filter((side) => stayed.some((seat) => seat % scores.length === side));
  const isStated = (possible) => Object.entries(possible).every(([key, value]) => !(key in stated) || stated[key] === value);
  return [...standings(game, sides, forfeited.length > 0)].some(isStated);
}
