"""The first lesson: five positions from real deals, each with one rule to find."""

from django.utils.translation import gettext_lazy as _

from study.course.parts import Lesson, Step

STEPS = (
    Step(
        _("Make seven"),
        _(
            "In Matador, touching halves do not match: they add up to seven. The end marked ▲ "
            "shows 1, so it needs a 6. Play your tile that has a 6."
        ),
        _("1 + 6 = 7. Your tile's other half, the 5, is the new end, so that end now needs a 2."),
        "1-1 4-5 0-4 0-2 5-6 0-5 2-4 1-3 0-3 3-6 4-6 2-2 3-3 1-4 0-1",
        "1-4",
    ),
    Step(
        _("Blanks close an end"),
        _(
            "One of your tiles makes seven at the end marked ▲. Play it, and watch what that end"
            " needs next."
        ),
        _("A blank would need a 7, and no tile has a 7. So only a matador can go on a blank end."),
        "0-3 0-6 5-5 4-4 3-6 2-6 0-1 3-5 0-4 2-3 0-2 1-5 2-4 0-5 1-1",
        "5-5 R2-4 L2-6 R3-5",
    ),
    Step(
        _("Matadors are wild"),
        _(
            "Both ends are blank. But four special tiles, the matadors, fit any end. They are "
            "marked with a star. Pick your matador, then choose where it goes."
        ),
        _(
            "You chose which half to leave open. The matadors are the double blank, and the three"
            " tiles that add up to seven."
        ),
        "1-6 3-6 0-6 0-3 0-5 0-2 3-5 0-4 4-6 2-4 1-5 1-2 1-1 5-5 4-4",
        "1-2 L6-3 R5-1 R6-0 L4-0",
    ),
    Step(
        _("When nothing fits"),
        _("None of your tiles makes seven, and you have no matador. Draw one from the boneyard."),
        _(
            "Drawing ends your turn, even though this tile fits. If the boneyard is empty, you "
            "pass instead. In a real game, the site draws or passes for you."
        ),
        "5-5 1-1 1-5 0-2 0-4 6-6 5-6 0-5 3-4 3-6 1-4 2-3 3-3 2-5 2-6",
        "5-5 R2-3 L2-0 L3-4 R4-0 R2-5",
    ),
    Step(
        _("Scoring"),
        _(
            "A round ends when someone plays their last tile, or when nobody can play. Then"
            " everyone counts the pips (dots) left in their hand. Play your last tile now."
        ),
        _(
            "Whoever has the fewest pips scores the other players’ pips, minus their own. Those are"
            " the rules. Try them in a quick match of three rounds, or go on and learn how to win."
        ),
        "3-4 4-5 2-2 1-2 0-0 0-1 6-6 5-6 5-5 1-4 4-6 2-3 1-5 3-3 2-5",
        "0-1 R6-5 R2-1 R6-4 L3-4 R3-2 R5-4 L3-3 R0-0 L4-1 L6-6 L1-5",
    ),
)


RULES_LESSON = Lesson(
    "rules", _("The rules"), _("Make seven, play a matador, draw, and score a round."), STEPS
)
