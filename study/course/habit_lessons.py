"""The lessons on habits: their words, with the positions and the worths that were measured.

`python -m benchmarks.mine_drills` writes the positions, and `python -m benchmarks.course --save`
writes the worths.
"""

import json
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from study.course import habits
from study.course.figures import figure
from study.course.habits import Habit
from study.course.parts import Lesson, Step, Words

_POSITIONS = json.loads(Path(__file__).with_name("drills.json").read_text())
_WORTHS = json.loads(Path(__file__).with_name("worth.json").read_text())
_NUMBERS = {
    "matador": habits.MATADOR_COST,
    "blank": habits.BLANK_POINTS,
    "block": habits.BLOCKING_POINTS,
    "follow": habits.FOLLOW_UP_POINTS,
    "few": habits.NEARLY_OUT_TILES,
    "ahead": habits.CHOICES_AHEAD,
}


class Text(NamedTuple):
    title: Words
    rule: Words
    """The habit in a sentence. It is the reminder in each drill."""
    mistake: Words
    idea: Words
    """The first step's task: why the habit works."""
    method: Words
    """The second step's task: how to count it."""


_TEXTS = {
    Habit.COUNTING: Text(
        _("Count the answers"),
        _("Leave the ends that the fewest unseen tiles fit."),
        _("You leave ends that your opponent can easily answer."),
        _(
            "An opponent who cannot play must draw, and gains pips. So count the unseen tiles that"
            " would fit: the answers. Each one lowers a move’s tally. Play the best tally."
        ),
        _(
            "A heavy answer helps your opponent more. So take 1 off the tally for each answer, but"
            " 2 if it has 8 pips or more. Play the best tally."
        ),
    ),
    Habit.WEIGHT: Text(
        _("Shed weight"),
        _("Get rid of your heavy tiles while you can."),
        _("You hold on to heavy tiles."),
        _(
            "Most rounds end blocked, and then every pip in your hand counts against you. So add"
            " the pips of the tile that you play to its tally. Play the best tally."
        ),
        _(
            "A heavy tile can be worth playing although it leaves more answers. One pip shed makes"
            " up for one answer. Weigh the two, and play the best tally."
        ),
    ),
    Habit.MATADORS: Text(
        _("Keep your matadors"),
        _("Keep a matador until nothing else fits."),
        _("You spend your matadors too early."),
        _(
            "A matador fits anywhere, so it saves you a draw later, and only a matador opens a"
            " blank end. Here another tile fits too. Keep the matador, and play the best tally."
        ),
        _(
            "A matador is tempting, as it can shed 7 pips and leave the end that you like. Take"
            " %(matador)d off its tally all the same, and find the best ordinary tile."
        ),
    ),
    Habit.LEAD: Text(
        _("The lead"),
        _("Lead your heaviest double or, with none, your heaviest tile. Never lead a matador."),
        _("You lead with the wrong tile."),
        _(
            "A double has only one number, so it is hard to get rid of later. Lead your heaviest"
            " double or, with none, your heaviest tile. A matador is too useful to lead."
        ),
        _(
            "The lead needs no tally. Lead your heaviest double that is not a matador. If you have"
            " none, lead your heaviest ordinary tile."
        ),
    ),
    Habit.BLANKS: Text(
        _("Own the blanks"),
        _("Leave ends where you can play a tile with a blank, and your opponent cannot."),
        _("You let your opponent close the ends."),
        _(
            "A tile with a blank closes an end, and whoever plays it chooses when. Leave ends that"
            " your own such tiles fit, and that the unseen ones do not. Play the best tally."
        ),
        _(
            "Look at the ordinary tiles with a blank that would fit. Add %(blank)d to the tally for"
            " each that you hold, and take off %(blank)d for each that is unseen."
        ),
    ),
    Habit.BLOCKING: Text(
        _("When to block"),
        _("When you hold fewer tiles than your opponent, close the ends with blanks."),
        _("You block the round at the wrong time, or miss the chance."),
        _(
            "Blank ends bring the round towards a block, which the lighter hand wins. You hold"
            " fewer tiles than your opponent, so a block probably suits you. Play the best tally."
        ),
        _(
            "Before you move, compare the two hands. Only if you hold fewer tiles, add %(block)d to"
            " the tally for each blank end that you leave."
        ),
    ),
    Habit.FOLLOW_UP: Text(
        _("Keep a follow-up"),
        _("When your opponent is nearly out, leave an end that you can play on."),
        _("You leave ends that your own side cannot play on."),
        _(
            "Your opponent is nearly out, so you have few turns left to shed pips, and cannot"
            " afford a draw. Leave an end that another of your tiles fits. Play the best tally."
        ),
        _(
            "When your opponent has %(few)d tiles or fewer, add %(follow)d to the tally if you keep"
            " an ordinary tile that fits the ends that you leave."
        ),
    ),
    Habit.ENDGAME: Text(
        _("Count out the endgame"),
        _("Once the boneyard is empty, work out the replies before you move."),
        _("You misplay endgames that could be counted out."),
        _(
            "The boneyard is empty, so your opponent holds every unseen tile. There is nothing"
            " left to guess. Find the move after which you shed the most pips, compared with them."
        ),
        _(
            "Follow each move through the next %(ahead)d real choices, yours or theirs. A pass or"
            " an only move is not a choice. Add the pips that you shed, and take off theirs."
        ),
    ),
}


def _lesson(habit: Habit) -> Lesson:
    text = _TEXTS[habit]
    guided = [lazy(lambda task: task % _NUMBERS, str)(task) for task in (text.idea, text.method)]
    drill = lazy(lambda: _("Now find the move without help. %(rule)s") % {"rule": text.rule}, str)()
    steps = (
        Step(text.title, task, text.rule, found["deck"], found["moves"], is_drill=task is drill)
        for found, task in zip(_POSITIONS[habit], chain(guided, repeat(drill)), strict=False)
    )
    return Lesson(
        str(habit),
        text.title,
        text.rule,
        tuple(steps),
        text.mistake,
        _WORTHS[habit],
        partial(figure, habit),
    )


HABIT_LESSONS = tuple(map(_lesson, Habit))
