"""Makes deals repeatable. Python runs this at the start of each process that a test starts."""

import os
import random
import secrets
import sys
from functools import cache

# A table's secret, the codes from which events draw lots, and the example bot's salts.
SEEDED_MODULES = {"games.services.seating.tables", "games.models.tables", "__main__"}

_forks = []


def seeded_secrets(seed):
    """Stand-ins for functions of `secrets`. Each module has its own stream, whatever the timing."""
    stream = cache(lambda module, forks: random.Random(f"{seed} {module}{'+' * forks}"))

    def stand_in(real, draw):
        def drawn(*arguments):
            module = sys._getframe(1).f_globals["__name__"]
            if module in SEEDED_MODULES:
                return draw(stream(module, len(_forks)), *arguments)
            return real(*arguments)

        return drawn

    return {
        "token_bytes": stand_in(secrets.token_bytes, random.Random.randbytes),
        "token_hex": stand_in(secrets.token_hex, lambda rng, size: rng.randbytes(size).hex()),
        "choice": stand_in(secrets.choice, random.Random.choice),
    }


if __name__ == "sitecustomize":

    class SeededRandom(random.Random):
        """For the referee's bots."""

        def __init__(self):
            super().__init__(os.environ["TEST_SEED"])

    # Servers that are forked one after another must not draw the same codes.
    os.register_at_fork(before=lambda: _forks.append(None))
    vars(secrets).update(seeded_secrets(os.environ["TEST_SEED"]))
    random.SystemRandom = SeededRandom
