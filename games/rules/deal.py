"""A deal that anyone can check: a hash chain of secrets, and the players' salt."""

import hashlib
import hmac

from games.rules.tiles import Tile, TileSet

SECRET_BYTES = 32
LAST_ROUND = 1000


def previous_link(secret: bytes) -> bytes:
    """Hash a round's secret to get the previous round's. Round 1's secret gives the commitment."""
    return hashlib.sha256(secret).digest()


def round_secret(last_secret: bytes, number: int) -> bytes:
    """The secret of round `number`, worked out by hashing back from the secret of `LAST_ROUND`."""
    if not 1 <= number <= LAST_ROUND:
        raise ValueError(f"Rounds run from 1 to {LAST_ROUND}, so there is no round {number}.")
    secret, sha256 = last_secret, hashlib.sha256
    for _ in range(LAST_ROUND - number):
        secret = sha256(secret).digest()
    return secret


def commitment_for(last_secret: bytes) -> bytes:
    return previous_link(round_secret(last_secret, 1))


def deck_for(
    *, secret: bytes, salt: str, tile_set: TileSet = TileSet.DOUBLE_SIX
) -> tuple[Tile, ...]:
    """A round's tiles, in the order that they are dealt and drawn.

    >>> " ".join(map(str, deck_for(secret=bytes(32), salt="abc")[:7]))
    '2-5 4-5 4-4 1-2 4-6 2-4 2-3'
    """

    def place(tile: Tile) -> bytes:
        return hmac.digest(secret, f"{salt}:{tile}".encode(), "sha256")

    return tuple(sorted(tile_set.tiles, key=place))
