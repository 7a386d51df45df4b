// Two-seat Matador to 100 on boardgame.io: node server.js PORT [DIRECTORY]
// With a directory it stores flat files there, and without one it stores nothing.

const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const TILES = [0, 1, 2, 3, 4, 5, 6].flatMap((low, _, all) => all.slice(low).map((high) => [low, high]));
const pips = (hand) => hand.reduce((sum, [low, high]) => sum + low + high, 0);

function deal(G, random) {
  const deck = random.Shuffle(TILES);
  return Object.assign(G, { hands: [deck.splice(0, 7), deck.splice(0, 7)], boneyard: deck, train: [], ends: null });
}

function placements({ ends }, hand) {
  if (!ends) return hand.map((tile) => [0, ...tile]);
  const ways = hand.flatMap(([a, b]) => [[0, a, b], [0, b, a], [1, a, b], [1, b, a]]);
  return ways.filter(([end, touching, open]) => (touching + open) % 7 === 0 || touching + ends[end] === 7);
}

function move({ G, playerID, random }, way) {
  const hand = G.hands[playerID];
  const legal = placements(G, hand);
  if (legal.length ? !legal.some((other) => String(other) === String(way)) : way) return INVALID_MOVE;
  if (way) {
    const [end, touching, open] = way;
    hand.splice(hand.findIndex((tile) => String(tile) === String([touching, open].sort())), 1);
    G.train.push(way);
    if (G.ends) G.ends[end] = open;
    else G.ends = [touching, open];
  } else if (G.boneyard.length) {
    hand.push(G.boneyard.pop());
  }
  if (!hand.length || !(G.boneyard.length || placements(G, G.hands.flat()).length)) {
    const lead = pips(G.hands[1]) - pips(G.hands[0]);
    G.scores[lead > 0 ? 0 : 1] += Math.abs(lead);
    deal(G, random);
  }
}

const game = {
  name: "matador",
  disableUndo: true,
  setup: ({ random }) => deal({ scores: [0, 0] }, random),
  moves: { move: { move, client: false } },
  turn: { minMoves: 1, maxMoves: 1 },
  endIf: ({ G }) => Math.max(...G.scores) >= 100 || undefined,
  playerView: ({ G, playerID }) => ({
    ...G,
    hands: G.hands.map((hand, seat) => (seat === Number(playerID) ? hand : hand.length)),
    boneyard: G.boneyard.length,
    legal: placements(G, G.hands[playerID] ?? []),
  }),
};

// By default its storage writes only once a second, and each move would wait for that.
class PromptFiles extends FlatFile {
  connect() {
    return this.games.init({ dir: this.dir, writeQueue: false });
  }
}

const [port, dir] = process.argv.slice(2);
const server = Server({ games: [game], origins: [], ...(dir && { db: new PromptFiles({ dir }) }) });
// Its own `run` would listen on every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (number, ready) => listen(number, "127.0.0.1", ready);
server.run(Number(port));
