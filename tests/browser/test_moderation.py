import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import press
from tests.play import beat, started
from tests.staff import make_moderator

pytestmark = pytest.mark.slow


def act(page, label, reason):
    action = page.locator(".act").filter(has=page.get_by_text(label, exact=True)).first
    action.locator("summary").click()
    action.get_by_label("Reason").fill(reason)
    press(action.get_by_role("button", name="Confirm"))
    expect(page.locator(".messagelist")).to_contain_text(f"Done: {label}")


def test_from_report_to_suspension_annulment_and_appeal(visit, ann, ben, moderator):
    beat(ann, ben)
    table = started(ann, ben)
    cheat, victim = visit(ann, table), visit(ben, table)
    cheat.page.get_by_label("Your message").fill("<b>I cheat</b>")
    cheat.press("Send")
    with victim.context.expect_page() as opened:
        victim.page.get_by_role("link", name="Report this message").click()
    opened.value.get_by_role("button", name="Send the report").click()
    expect(opened.value.get_by_text("Thank you")).to_be_visible()

    desk = visit(moderator, "/admin/").page
    desk.locator(".attention").get_by_role("link", name="Ann").click()
    expect(desk.locator("blockquote")).to_have_text("<b>I cheat</b>")
    act(desk, "Warn", "Mind your words")
    expect(cheat.page.locator("#standing")).to_contain_text("Mind your words")
    act(desk, "Suspend", "Admitted cheating")
    expect(cheat.page).to_have_url(re.compile("/accounts/standing/"))
    expect(cheat.page.locator(".card").first).to_contain_text(
        re.compile("Suspended.*Admitted cheating.*It lasts until", re.S)
    )
    expect(victim.page.locator(".result")).to_contain_text("Ann forfeited.")

    assert ben.ratings.get().shown == 1480
    act(desk, "Annul all recent games", "Cheating")
    assert ben.ratings.get().shown == 1500

    suspension = cheat.page.locator(".card").first
    suspension.get_by_text("Appeal", exact=True).click()
    suspension.get_by_role("textbox").fill("It was a joke")
    cheat.press("Send the appeal")
    second = visit(make_moderator("Max"), "/admin/").page
    second.get_by_role("link", name="Appeal by Ann").click()
    act(second, "Grant the appeal", "We believe you")
    cheat.page.reload()
    expect(cheat.page.locator("main")).to_contain_text(re.compile("lifted.*We believe you", re.S))
