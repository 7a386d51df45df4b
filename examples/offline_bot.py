"""A Matador engine to measure with no site running. Run this from the project's folder:

.venv/bin/python manage.py measure_bot -- .venv/bin/python -m examples.offline_bot
"""

import sys

from games.rules import Move, Opening, Placement, SeatView, read_record


def choose(view: SeatView) -> Move:
    """Choose the move that leaves the fewest unseen tiles that fit. Your own ideas go here."""

    def answers(move: Move) -> int:
        train = view.train.after(move) if isinstance(move, Opening | Placement) else view.train
        return len(train.fitting.intersection(view.unseen))

    return min(view.legal_moves, key=answers)


if __name__ == "__main__":
    for line in sys.stdin.buffer:
        game = read_record(line).replay()
        print(choose(SeatView.to_act(game)), flush=True)
