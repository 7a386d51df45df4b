"""A game in which the train dies while much is left to draw. Ordinary play seldom gets there."""

import hashlib
from itertools import count

from games.models import Author, Transcript
from games.rules import Draw, Pass


def about_to_die(rules, *, draws):
    """A transcript, and seat 0's move that kills its train with at least `draws` tiles to draw."""
    for seed in count():
        secret = hashlib.sha256(b"%d" % seed).hexdigest()
        transcript = Transcript(rules, secret, ",", "").with_new_round()
        while len((round_ := transcript.game.round).boneyard) - rules.reserve >= draws:
            if round_.ended or round_.train.is_dead:
                break
            laid = [move for move in round_.legal_moves if not isinstance(move, Draw | Pass)]
            move = min(laid or round_.legal_moves, key=lambda move: _life(round_.after(move).train))
            after = round_.after(move)
            if round_.turn == 0 and after.train.is_dead and not after.ended:
                return transcript, move
            transcript = transcript.with_move(move, Author.SEAT)
    raise AssertionError


def _life(train):
    """How many tiles could still be played at the train's ends."""
    return len(train.fitting.difference(train.tiles))
