"""Makes deals repeatable and start-up quick. Python runs it in each process that a test starts."""

import gc
import os
import random
import secrets
import sys
from functools import cache

# These modules make tables' secrets, the codes that seed events' draws, and the example bot's
# salts.
SEEDED_MODULES = {"games.services.seating.tables", "games.models.tables", "__main__"}

YOUNG_OBJECTS = 50_000
"""Python collects garbage after every 700 new objects, which slows imports and migrations."""

_forks = []


def seeded_secrets(seed):
    """Seeded `secrets` functions. A stream for each module keeps them independent of timing."""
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
        """Replaces `SystemRandom`, so that bots' moves are repeatable."""

        def __init__(self):
            super().__init__(os.environ["TEST_SEED"])

    gc.set_threshold(YOUNG_OBJECTS)
    # Servers that are forked one after another must not draw the same codes.
    os.register_at_fork(before=lambda: _forks.append(None))
    vars(secrets).update(seeded_secrets(os.environ["TEST_SEED"]))
    random.SystemRandom = SeededRandom
