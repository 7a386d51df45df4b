"""The networks in PyTorch, and the step that makes them learn."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from games.bots.bits import Floats
from games.bots.network.clues import Clues
from games.bots.network.inputs import PLAYER_OUTPUTS, critic_inputs, player_inputs
from games.bots.network.networks import Networks, critic_units
from games.bots.positions import Plays, Positions
from training.self_play import CriticLessons, PlayerLessons

HIDDEN = (256, 256, 192)
LEARNING_RATE = 0.003
WEIGHT_DECAY = 0.03
BATCHES = 4
"""Each set of lessons is learned in this many steps."""
SIDE_LESSONS = 0.1
"""How much the critic's other outputs count, beside the margin."""
ROWS_A_BLOCK = 128
"""Batches are padded to whole blocks, because PyTorch compiles code for each size that it meets."""
HAS_BFLOAT16 = any(has for name, has in torch.cpu.get_capabilities().items() if "bf16" in name)
"""Where the processor can multiply 16-bit numbers, that is four times as fast."""
NUMBERS = torch.bfloat16 if HAS_BFLOAT16 else torch.float32


class Learner(nn.Module):
    """A player and a critic for the table at which `example` was dealt, and their optimisers."""

    def __init__(self, example: Positions) -> None:
        super().__init__()
        seats, first = example.rules.players, np.zeros(1, np.int64)
        self._seats = seats
        shown = (example, Clues.at_the_deal(example.turn, seats), 0)
        self.player = _layers(player_inputs(*shown, first).size, PLAYER_OUTPUTS)
        outputs = len(critic_units(seats))
        self.critic = _layers(critic_inputs(*shown, Plays(*[first] * 4)).size, outputs)
        self.networks = Networks(partial(_answer, self.player), partial(_answer, self.critic))
        # Muon is made for hidden layers' matrices, so Adam trains the biases and the last layers.
        hidden = [layer.weight for net in (self.player, self.critic) for layer in net[:-1:2]]
        rest = [weights for weights in self.parameters() if all(weights is not h for h in hidden)]
        self.optimisers = [
            torch.optim.Muon(
                hidden, weight_decay=WEIGHT_DECAY, momentum=0.9, adjust_lr_fn="match_rms_adamw"
            ),
            torch.optim.Adam(rest),
        ]

    def learn(self, critic: CriticLessons, player: PlayerLessons, *, progress: float) -> None:
        """Learn from the lessons, in steps that shrink to nothing as `progress` nears 1."""
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - progress)
        for batch in range(BATCHES):
            self.zero_grad()
            (self._critic_loss(critic, batch) + self._player_loss(player, batch)).backward()
            for optimiser in self.optimisers:
                optimiser.step()

    def export(self, path: Path) -> None:
        """Write the weights as `games.bots.network.networks.load` reads them."""
        arrays = {
            f"{name} {number}": torch.vstack([layer.weight.T, layer.bias]).detach().half().numpy()
            for name in Networks._fields
            for number, layer in enumerate(getattr(self, name)[::2])
        }
        np.savez_compressed(path, **arrays)

    def _critic_loss(self, lessons: CriticLessons, batch: int) -> Tensor:
        inputs, targets = (array[batch::BATCHES] for array in lessons)
        errors = _run(self.critic, inputs) - torch.from_numpy(targets)
        in_pips = errors[:, : self._seats]
        in_margin = in_pips[:, 1::2].sum(dim=1) - in_pips[:, ::2].sum(dim=1)
        return (in_margin.square() + SIDE_LESSONS * errors.square().sum(dim=1)).mean()

    def _player_loss(self, lessons: PlayerLessons, batch: int) -> Tensor:
        """How far the gaps between the player's ratings are from the gaps that the critic sees."""
        plays = lessons.decision % BATCHES == batch
        row = torch.from_numpy(lessons.decision[plays] // BATCHES)
        outputs, worth, chance = (torch.from_numpy(array[plays]) for array in lessons[2:])
        said = _run(self.player, lessons.inputs[batch::BATCHES])
        errors = said[row[:, None], outputs].sum(dim=1) - worth

        def total(values: Tensor) -> Tensor:
            return torch.zeros(len(said), dtype=values.dtype).index_add(0, row, values)[row]

        # Plays that are likely to be made count most, but a review needs the others rated too.
        weight = (2 * chance + 1 / total(torch.ones_like(chance))) / 3
        return (weight * (errors - total(weight * errors)).square()).sum() / len(said)


def _layers(inputs: int, outputs: int) -> nn.Sequential:
    sizes = pairwise((inputs, *HIDDEN, outputs))
    parts = [part for size in sizes for part in (nn.Linear(*size), nn.ReLU(inplace=True))]
    return nn.Sequential(*parts[:-1])


def _run(network: Callable[[Tensor], Tensor], inputs: Floats) -> Tensor:
    rows, width = inputs.shape
    padded = torch.zeros(rows + -rows % ROWS_A_BLOCK, width, dtype=NUMBERS)
    padded[:rows] = torch.from_numpy(inputs)
    with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
        return network(padded)[:rows].float()


def _answer(network: nn.Sequential, inputs: Floats) -> Floats:
    with torch.no_grad():
        outputs: Floats = _run(network, inputs).numpy()
    return outputs
