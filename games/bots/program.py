"""Another program as a contender. It reads a record on each line, and answers with a move."""

import json
import os
import shlex
import signal
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from random import Random
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread
from typing import IO, Self

import numpy as np

from games.bots.bits import tables_for
from games.bots.inference import Guesses, sample
from games.rules import (
    DRAW,
    Game,
    Move,
    Record,
    RulesError,
    SeatView,
    Tile,
    parse_move,
)

FIRST_TRIES, MOST_TRIES = 64, 2**17
LONGEST_ANSWER = 200
SECONDS_TO_FINISH = 2


class ProgramError(Exception):
    pass


class Program:
    """A command that is started once, and asked for many moves. Use it in a `with` block."""

    def __init__(self, command: Sequence[str], *, patience: float) -> None:
        try:
            self._process = Popen(command, stdin=PIPE, stdout=PIPE, process_group=0)  # noqa: S603
        except OSError as error:
            raise ProgramError(f"{shlex.join(command)} did not start: {error.strerror}.") from error
        self._patience = patience
        self._questions, self._answers = SimpleQueue[bytes](), SimpleQueue[bytes]()
        # A pipe can block for good, so a thread uses the pipes, and this one keeps the time.
        pipes = (self._process.stdin, self._process.stdout)
        Thread(target=self._converse, args=pipes, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        """Close the program's input, and give it a moment to finish. Then end all that it began."""
        self._questions.put(b"")
        with suppress(TimeoutExpired):
            self._process.wait(SECONDS_TO_FINISH)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def __call__(self, game: Game, rng: Random) -> Move:
        line = json.dumps(disguised(game, rng).as_mapping())
        self._questions.put(line.encode() + b"\n")
        try:
            answer = self._answers.get(timeout=self._patience).decode(errors="replace")
        except Empty:
            why = (
                f"gave no answer in {self._patience:g} s. Does it flush its output after each move?"
            )
        else:
            why = "ended without an answer."
            if answer:
                try:
                    game.after(move := parse_move(answer))
                except RulesError as error:
                    why = f"answered {answer.strip()!r}. {error}"
                else:
                    return move
        raise ProgramError(f"The program {why}\nIt was given this line:\n{line}")

    def _converse(self, to_program: IO[bytes], from_program: IO[bytes]) -> None:
        with suppress(OSError), to_program, from_program:
            while question := self._questions.get():
                to_program.write(question)
                to_program.flush()
                self._answers.put(from_program.readline(LONGEST_ANSWER))
        self._answers.put(b"")


def disguised(game: Game, rng: Random) -> Record:
    """The game's record, with a guess in place of all that the seat to act cannot see.

    A record holds every tile, so a true one would let a program see the other hands.
    """
    *earlier, last = Record.of(game).rounds
    view, generator = SeatView.to_act(game), np.random.default_rng(rng.getrandbits(64))
    tries = FIRST_TRIES
    while tries <= MOST_TRIES:
        guesses = Guesses(view, generator, tries, heeds_lead=True)
        if guesses.weight.any():
            deck = _deck_of(game, guesses, int(sample(guesses.weight, 1, generator)[0]), rng)
            if Game(game.rules).dealt(deck).round.leader == view.leader:
                return Record(game.rules, (*earlier, replace(last, deck=deck)))
        tries *= 2
    raise ProgramError("No deal was found that hides the other hands from the program.")


def _deck_of(game: Game, guesses: Guesses, guess: int, rng: Random) -> tuple[Tile, ...]:
    """The deck that gives the seat to act its real tiles, and the other seats those of a guess."""
    rules, round_ = game.rules, game.round
    tiles = {bit: tile for tile, bit in tables_for(rules.set).bit.items()}
    slots = {seat: iter(bits[:, guess].tolist()) for seat, bits in guesses.slots.items()}
    takers = [seat for seat in range(rules.players) for _ in range(rules.hand_size)]
    takers += [seat for seat, move in round_.history if move == DRAW]
    taken = [
        tiles[next(slots[seat])] if seat in slots else real
        for seat, real in zip(takers, round_.deck, strict=False)
    ]
    left = [tile for tile in rules.set.tiles if tile not in taken]
    return (*taken, *rng.sample(left, len(left)))
