import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from games.bots.network.inputs import TABLES
from games.bots.network.networks import Networks, TableKind, load, networks_for
from games.rules import Round
from tests.server import ROOT
from training.self_play import Match, Practice, deal


@pytest.mark.parametrize("kind", TableKind)
def test_rounds_are_dealt_and_led_by_the_rules(kind):
    dealt = deal(kind.rules, 200, np.random.default_rng(0))
    for hands, boneyard, leader in zip(dealt.hands.T, dealt.boneyard.T, dealt.turn, strict=True):
        deck = [t for mask in (*hands, *boneyard) for t in TABLES.tiles if TABLES.bit[t] & mask]
        assert Round.deal(kind.rules, deck).leader == leader


@pytest.mark.parametrize("kind", TableKind)
def test_the_released_critic_already_knows_its_lessons(kind):
    """So the lessons are written from the same seat, and in the same units, as they are read."""
    rng, networks = np.random.default_rng(0), networks_for(kind.rules)
    (inputs, targets), _ = Practice(deal(kind.rules, 300, rng), networks, networks, rng).lessons()
    said = networks.critic(inputs)
    assert said.mean(axis=0) == pytest.approx(targets.mean(axis=0), abs=0.1)
    assert all(np.corrcoef(pair)[0, 1] > 0.3 for pair in zip(said.T, targets.T, strict=True))


def test_a_best_response_learns_only_from_its_own_side():
    rng, networks = np.random.default_rng(0), networks_for(TableKind.DUEL.rules)
    rival = Networks(networks.player, critic=None)
    both, own = (
        len(
            Practice(deal(TableKind.DUEL.rules, 300, rng), networks, other, rng).lessons()[0].inputs
        )
        for other in (networks, rival)
    )
    assert own / both == pytest.approx(0.5, abs=0.05)


@pytest.mark.slow
def test_training_learns_and_a_run_that_is_stopped_ends_as_an_unbroken_one(tmp_path):
    def start(folder):
        options = ["--only", "duel", "--rounds", "40000", "--folder", tmp_path / folder]
        command, piped = [sys.executable, "-m", "training", *options], subprocess.PIPE
        return subprocess.Popen(command, cwd=ROOT, stdout=piped, stderr=piped, text=True)

    # A shell makes its background jobs ignore Ctrl+C, and the training would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    stopped = start("stopped")
    signal.signal(signal.SIGINT, before)
    while stopped.poll() is None and not list(tmp_path.glob("stopped/*.pt")):
        time.sleep(0.05)
    stopped.send_signal(signal.SIGINT)
    assert "The same command resumes it" in stopped.communicate()[1]
    assert not list(tmp_path.glob("stopped/*.npz"))
    (resumed, progress), (unbroken, _) = (
        start(name).communicate() for name in ("stopped", "whole")
    )
    assert (" 0/20 " in progress, " 20/20 " in progress) == (False, True)
    assert resumed.count("| duel |") == unbroken.count("| duel |") > 3
    one, other = (next(tmp_path.glob(f"{name}/*.npz")) for name in ("stopped", "whole"))
    with np.load(one) as first, np.load(other) as second:
        assert all(np.array_equal(first[name], second[name]) for name in first)
    rng, rules = np.random.default_rng(0), TableKind.DUEL.rules
    dealt = deal(rules, 4000, rng)
    dealt.is_greedy[1] = True
    # Random moves lose about 5 points a round to Greedy.
    assert Match(dealt, load(one), None, rng).play().mean() > -2
