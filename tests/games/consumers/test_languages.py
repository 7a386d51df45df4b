"""One process, one table, and two viewers who each read their own language."""

import asyncio
import re

from asgiref.sync import sync_to_async as off_loop
from django.utils import translation

from accounts.models import User
from games.services.play.chat import say
from games.services.play.forfeits import resign
from moderation.models import ModerationEntry
from tests.play import started, to_act
from tests.pseudo import WIDE, english_in, widened
from tests.staff import act


async def test_each_viewer_reads_a_whole_game_in_their_own_language(connect, ann, ben, pseudo):
    table = await off_loop(started)(ann, ben, "casual", target=50, clock=60)
    tabs = [await connect(ann, table), await connect(ben, table, language=f"{pseudo},en;q=0.5")]
    for tab in tabs:
        await tab.send(ping=tab.version, shows="wide,log,tracker")
    await off_loop(say)(code=table.code, player_id=ann.pk, preset="luck")
    await asyncio.gather(*(tab.play_out() for tab in tabs))

    english, other = ("".join(tab.frames) for tab in tabs)
    assert not re.search(WIDE, english)
    assert english_in(other) == {"Ann", "Ben"}
    for phrase in ("Good luck", "Casual", "Your turn", "Boneyard", "double"):
        assert (phrase in english, widened(phrase) in other) == (True, True)


async def test_an_accounts_language_holds_for_what_the_socket_sends_unasked(connect, ann, ben):
    await User.objects.filter(pk=ann.pk).aupdate(language="es")
    table = await off_loop(started)(ann, ben)
    tab = await connect(ann, table, language="en")
    await off_loop(resign)(code=table.code, player_id=ben.pk)
    frame = await tab.read_until('class="result"')
    assert ("Revancha" in frame, "Rematch" in frame) == (True, False)


async def test_a_refusal_is_worded_for_its_reader(connect, ann, ben, pseudo):
    table = await off_loop(started)(ann, ben)
    leader = (await off_loop(to_act)(table)).player
    for language, wording in (("en", str), (pseudo, widened)):
        tab = await connect(leader, table, language=language)
        for message, reason in [
            ({"move": "pass", "version": table.version}, "The round opens with any tile"),
            ({"move": "pass", "version": 0}, "The game had already moved on"),
            ({"move": "pass"}, "This field is required"),
        ]:
            await tab.send(**message)
            assert wording(reason) in await tab.read_until("toast")


async def test_a_sanction_is_not_kept_or_sent_in_its_moderators_language(
    connect, ann, ben, cat, moderator, pseudo
):
    table = await off_loop(started)(ann, ben)
    tabs = [await connect(ann, table), await connect(ben, table, language=pseudo)]
    with translation.override(pseudo):
        await off_loop(act)(moderator, "abort", table, at_fault=[ann, ben])
        await off_loop(act)(moderator, "mute", cat, hours=1)

    assert "Game stopped" in await tabs[0].read_until('id="standing"')
    assert widened("Game stopped") in await tabs[1].read_until('id="standing"')
    pages = [
        (
            await off_loop(tab.client.get)("/accounts/standing/", headers={"accept-language": code})
        ).text
        for tab, code in zip(tabs, ("en", pseudo), strict=True)
    ]
    assert f"Table {table.code}." in pages[0]
    assert f"{widened('Table')} {table.code}." in pages[1]
    logged = [entry.detail async for entry in ModerationEntry.objects.all()]
    assert not re.search(WIDE, pages[0] + "".join(logged))


def test_a_language_that_the_site_does_not_offer_gets_english(db, client):
    assert "Password" in client.get("/accounts/login/", headers={"accept-language": "de"}).text


async def test_a_socket_speaks_the_language_that_is_kept_on_the_account(connect, ann, ben):
    await User.objects.filter(pk=ben.pk).aupdate(language="es")
    table = await off_loop(started)(ann, ben)
    tabs = [await connect(player, table) for player in (ann, ben)]
    await off_loop(say)(code=table.code, player_id=ann.pk, preset="luck")
    assert "Good luck" in await tabs[0].read_until("data-line")
    assert "Buena suerte" in await tabs[1].read_until("data-line")
    assert "Pozo" in tabs[1].frames[0]
