"""Perfect play in a duel whose boneyard is empty. It does not use Django."""

from games.bots import solve
from games.rules import Game, Move, SeatView


def winning_moves(game: Game) -> list[Move]:
    """The moves with which the seat to act wins the round, whatever the opponent does."""
    return [move for move, margin in solve(SeatView.to_act(game)).items() if margin > 0]


def best_move(game: Game) -> Move:
    """The move with the best final margin, or a forced pass. Ties always break the same way."""
    margins = solve(SeatView.to_act(game))
    return max(game.round.legal_moves, key=lambda move: margins.get(move, 0))


def best_line(game: Game) -> list[Game]:
    """This position, and each that follows to the end of the round when both play perfectly."""
    line = [game]
    while not game.round.ended:
        line.append(game := game.after(best_move(game)))
    return line


def after_defence(game: Game, move: Move) -> Game:
    """Play `move`, then perfect replies and forced passes, until the mover can lay a tile again."""
    seat, game = game.round.turn, game.after(move)
    while not game.round.ended and (game.round.turn != seat or SeatView.to_act(game).plays_itself):
        game = game.after(best_move(game))
    return game
