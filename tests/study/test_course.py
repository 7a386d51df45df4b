"""The course's pages, a learner's progress, and the lesson that their own mistakes call for."""

import pytest

from accounts.models import Site, User
from games.bots import ReasonKind, real_choices
from games.rules import SeatView
from study.course.habits import Habit, points_by_move, rank
from study.course.lessons import LESSONS, lesson_for, lesson_on
from study.models import SolvedStep
from study.selectors import recent_mistakes
from tests.factories import PASSWORD
from tests.markup import soup
from tests.play import play_out, reviewed, started

pytestmark = pytest.mark.django_db


def answers(slug, number):
    """A step's right move, and a wrong one."""
    game = LESSONS[slug].steps[number - 1].game()
    points = points_by_move(view := SeatView.to_act(game))
    right, *_, wrong = sorted(real_choices(view), key=lambda m: rank(points[m]), reverse=True)
    return str(right), str(wrong)


def answer(client, slug, number, move):
    return soup(client.post(f"/learn/{slug}/", {"step": number, "move": move}, follow=True))


def test_the_course_lists_the_rules_and_then_each_habit_with_its_worth(client):
    rows = soup(client.get("/learn/")).select(".course > li")
    assert [row.a["href"] for row in rows] == [f"/learn/{slug}/" for slug in ("rules", *Habit)]
    assert ["points a round" in row.text for row in rows] == [False] + [True] * len(Habit)


def test_every_kind_of_reason_has_a_lesson():
    found = {lesson_on(kind, is_lead).slug for kind in ReasonKind for is_lead in (False, True)}
    assert found == LESSONS.keys() - {Habit.BLANKS}


@pytest.mark.parametrize("habit", Habit)
def test_a_guided_step_shows_figures_that_point_to_its_answer(client, habit):
    for number in (1, 2):
        page = soup(client.get(f"/learn/{habit}/", {"step": number}))
        assert "%(" not in page.select_one("#task").text
        if habit is Habit.LEAD:
            continue
        view = SeatView.to_act(LESSONS[habit].steps[number - 1].game())
        shown = [cell.text.split()[-1] for cell in page.select(".counted")]
        tallies = [int(text.replace("\N{MINUS SIGN}", "-")) for text in shown]
        assert str(real_choices(view)[tallies.index(max(tallies))]) == answers(habit, number)[0]


def test_a_drill_hides_the_other_hand_and_helps_only_after_a_wrong_answer(client):
    right, wrong = answers("counting", 3)
    page, step = soup(client.get("/learn/counting/?step=3")), LESSONS["counting"].steps[2].game()
    assert len(page.select(".held")) == len(step.round.hands[step.round.turn])
    assert not page.select(".counted, #seats .tile")
    assert len(page.select(".drill .coach details .tile")) == len(SeatView.to_act(step).unseen)
    missed = answer(client, "counting", 3, wrong)
    assert (
        "worse than the best move. After" in missed.select_one("#task").text,
        bool(missed.select(".counted")),
    ) == (
        True,
        True,
    )
    assert "You do not hold 9-9" in answer(client, "counting", 3, "L9-9").select_one("#notice").text
    assert (SolvedStep.objects.count(), User.objects.count()) == (0, 0)
    solved = answer(client, "counting", 3, right).select_one(".coach").text
    assert ("The best move. After" in solved, "worth 1.1 points a round" in solved) == (True, True)


def test_progress_is_kept_for_a_guest_and_follows_them_into_an_account(client, ann, client_of):
    for number in (1, 1, 2):
        answer(client, "weight", number, answers("weight", number)[0])
    client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    elsewhere = client_of(ann)
    assert "2 of 6 solved" in elsewhere.get("/learn/").text
    assert "Step 3 of 6" in elsewhere.get("/learn/weight/").text


def test_a_site_without_guests_still_teaches_visitors(client):
    Site.objects.update_or_create(pk=Site.get().pk, defaults={"allows_guests": False})
    page = answer(client, "weight", 1, answers("weight", 1)[0])
    assert (bool(page.select("#onward")), User.objects.exists()) == (True, False)


def test_only_your_own_page_names_your_commonest_mistake_and_offers_its_drills(ann, ben, client_of):
    reviewed(play_out(started(ann, ben, target=25, seed=3)))
    slugs = [lesson.slug for lesson in map(lesson_for, recent_mistakes(ann)) if lesson]
    assert not soup(client_of(ben).get("/players/Ann/")).select("#commonest")
    card = soup(client_of(ann).get("/players/Ann/")).select_one("#commonest")
    lesson, drills = (link["href"] for link in card.select("a"))
    times = slugs.count(lesson.split("/")[2])
    assert times == max(map(slugs.count, slugs)) < len(slugs)
    assert f": {times} of" in card.text
    retries = soup(client_of(ann).get(drills)).select('.mistakes a[href*="retry"]')
    assert len(retries) == min(times, 3)
