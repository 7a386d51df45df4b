"""One run of training: its schedule, its checkpoints and its learning curve."""

import time
from dataclasses import dataclass, replace
from pathlib import Path
from threading import RLock
from typing import NamedTuple
from zlib import crc32

import numpy as np
import torch
from tqdm import tqdm

from games.bots.network.networks import WEIGHTS, Networks, TableKind, networks_for
from games.rules import DrawRule
from training.learner import Learner
from training.self_play import Match, Practice, deal

ROUNDS_A_STEP = 2048
STEPS_A_CHECKPOINT = 25
DRAW_RULES = (DrawRule.ONE, DrawRule.ONE, DrawRule.UNTIL_PLAYABLE, DrawRule.ONE)
"""The draw rule of each step, in turn."""
AGAINST_GREEDY = {TableKind.DUEL: 0.15, TableKind.TEAMS: 0.5}
"""The share of the rounds in which the other side is Greedy, whose play is like many people's."""
MEASURED_AT = (0.01, 0.03, 0.1, 0.25, 0.5, 0.75, 1)
"""The shares of a run after which the learning curve has a point."""
MOST_TEST_ROUNDS = 50_000


class Point(NamedTuple):
    """A point of the learning curve. The margins are the player's, in points a round."""

    rounds: int
    cpu_minutes: float
    against_casual: float
    against_club: float
    against_released: float | None
    """The margin against Grandmaster's own player. Only a best response measures it."""


@dataclass(frozen=True)
class Run:
    kind: TableKind
    rounds: int
    seed: int
    folder: Path
    is_response: bool = False
    """Whether the run learns to beat Grandmaster's own player, instead of playing itself."""

    @property
    def name(self) -> str:
        """It ends in a checksum of what decides the run, so that no other run is resumed as it."""
        sources = [*Path(__file__).parent.glob("*.py"), *WEIGHTS.parent.glob("network/*.py")]
        rival = [WEIGHTS / f"{self.kind}.npz"] * self.is_response
        checksum = crc32(b"".join(path.read_bytes() for path in sorted(sources) + rival))
        return f"{self.kind}-{self.rounds}-seed-{self.seed}-{checksum:08x}"

    @property
    def weights(self) -> Path:
        return self.folder / f"{self.name}.npz"

    def train(self, line: int = 0) -> list[Point]:
        """Train from the last checkpoint, if any, with a progress bar on `line`. Write the weights.

        Each step has a seed of its own, so a resumed run ends just as an unbroken one does.
        """
        # tqdm's own lock is a semaphore, which a worker that is stopped would leave behind.
        tqdm.set_lock(RLock())
        torch.set_num_threads(1)
        torch.manual_seed(self.seed)
        learner = Learner(deal(self.kind.rules, 1, np.random.default_rng(0)))
        done, seconds, curve = self._resume(learner)
        steps = -(-self.rounds // ROUNDS_A_STEP)
        measured = {max(round(share * steps), 1) for share in MEASURED_AT}
        todo = range(done + 1, steps + 1)
        for step in tqdm(todo, self.name, total=steps, initial=done, position=line):
            start = time.process_time()
            learner.learn(*self._practice(learner, step).lessons(), progress=(step - 1) / steps)
            seconds += time.process_time() - start
            if step in measured:
                curve.append(Point(step * ROUNDS_A_STEP, seconds / 60, *self._margins(learner)))
            if step in measured or step % STEPS_A_CHECKPOINT == 0:
                self._save(learner, step, seconds, curve)
        learner.export(self.weights)
        return curve

    @property
    def _rival(self) -> Networks | None:
        return networks_for(self.kind.rules) if self.is_response else None

    def _practice(self, learner: Learner, step: int) -> Practice:
        rng, rules = np.random.default_rng([self.seed, step]), self.kind.rules
        if self.is_response:
            dealt = deal(rules, ROUNDS_A_STEP, rng)
        else:
            dealt = deal(
                replace(rules, draw=DRAW_RULES[step % len(DRAW_RULES)]), ROUNDS_A_STEP, rng
            )
            dealt.is_greedy[1::2, : int(ROUNDS_A_STEP * AGAINST_GREEDY[self.kind])] = True
        return Practice(dealt, learner.networks, self._rival or learner.networks, rng)

    def _margins(self, learner: Learner) -> tuple[float, float, float | None]:
        def margin(rival: Networks | None, *, is_greedy: bool = False) -> float:
            rng = np.random.default_rng([self.seed, 0])
            dealt = deal(self.kind.rules, min(self.rounds, MOST_TEST_ROUNDS), rng)
            dealt.is_greedy[1::2] = is_greedy
            return float(Match(dealt, learner.networks, rival, rng).play().mean())

        return margin(None, is_greedy=True), margin(None), self._rival and margin(self._rival)

    @property
    def _checkpoint(self) -> Path:
        return self.folder / f"{self.name}.pt"

    def _save(self, learner: Learner, step: int, seconds: float, curve: list[Point]) -> None:
        parts = [part.state_dict() for part in (learner, *learner.optimisers)]
        self.folder.mkdir(parents=True, exist_ok=True)
        # A run that is stopped while it saves must still find the checkpoint before.
        unfinished = self._checkpoint.with_suffix(".part")
        torch.save((parts, step, seconds, list(map(tuple, curve))), unfinished)
        unfinished.replace(self._checkpoint)

    def _resume(self, learner: Learner) -> tuple[int, float, list[Point]]:
        if not self._checkpoint.exists():
            return 0, 0, []
        parts, step, seconds, curve = torch.load(self._checkpoint)
        for part, state in zip((learner, *learner.optimisers), parts, strict=True):
            part.load_state_dict(state)
        return step, seconds, [Point(*point) for point in curve]
