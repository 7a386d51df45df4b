"""Turns the names in stored events into people, and copies each match and final standing.

Two names become one person exactly where the season table counted them as one: where they differ
only in case or in Unicode form. The ranking is written out here as that release had it, so that a
later change to the rules of standings cannot change what this migration stores.
"""

import unicodedata
from collections import Counter, defaultdict
from typing import Any

from django.db import migrations

from accounts.words.text import strip_invisible

DIFFERENCE_CAP = 100


def forwards(apps: Any, schema_editor: Any) -> None:
    for club in apps.get_model("clubs", "Club").objects.all():
        make_people(club, apps.get_model("clubs", "Entry").objects.filter(event__club=club))
        for event in club.events.all():
            for match in (matches := list(event.matches.all())):
                reshape(match)
            # Ending an event early used to shorten it, which a round robin could never take back.
            if event.stages == 0 or (event.format == "round_robin" and event.stages):
                event.is_stopped, event.stages = True, 1 if event.format == "swiss" else None
            if event.ended_at:
                event.day = event.ended_at.date()
                store_standings(event, [match for match in matches if match.points])
            event.save()


def make_people(club: Any, entries: Any) -> None:
    by_account: dict[int, Any] = {}
    by_name: dict[str, Any] = {}

    def key(name: str) -> str:
        return unicodedata.normalize("NFKC", strip_invisible(name)).casefold()

    def of_account(player: Any) -> Any:
        if player.pk not in by_account:
            by_account[player.pk] = club.people.create(player=player)
            by_name.setdefault(key(player.username), by_account[player.pk])
        return by_account[player.pk]

    def of_name(name: str, written_by: int) -> Any:
        person = by_name.setdefault(key(name), club.people.model(club=club))
        if not person.name:
            person.name, person.written_by_id = name, written_by
            person.save()
        return person

    in_order = entries.select_related("event", "player", "partner").order_by("event", "pk")
    for entry in sorted(in_order, key=lambda one: one.player is None):
        people = [of_account(player) for player in (entry.player, entry.partner) if player]
        people = people or [of_name(name, entry.event.written_by_id) for name in entry.names]
        entry.person, entry.second_person = [*people, None][:2]
        entry.save()


def reshape(match: Any) -> None:
    ids = [pk for pk in (match.first_id, match.second_id) if pk]
    match.sides, match.has_result = [[pk] for pk in ids], bool(match.result)
    match.winner = {"first": 0, "second": 1}.get(match.result)
    if match.result not in {"", "rest"}:
        match.points = [match.first_points, match.second_points][: len(ids)]
    if match.is_no_show:
        match.absent = sorted(pk for side, pk in enumerate(ids) if side != match.winner)
    match.save()


def store_standings(event: Any, played: list[Any]) -> None:
    came = {pk for m in played if m.second_id for (pk,) in m.sides if pk not in m.absent}
    wins, difference, opponents = Counter[int](), Counter[int](), defaultdict[int, list[int]](list)
    for match in played:
        lead = (match.first_points - match.second_points) * (1 if match.winner == 0 else -1)
        counted = min(max(lead, 0), DIFFERENCE_CAP)
        for side, (pk,) in enumerate(match.sides):
            wins[pk] += side == match.winner and pk in came
            difference[pk] += counted if side == match.winner else -counted
            opponents[pk] += (other for (other,) in match.sides if other != pk)
    keys = {pk: (wins[pk], difference[pk], sum(wins[o] for o in opponents[pk])) for pk in came}
    for pk, own in keys.items():
        rank = 1 + sum(other > own for other in keys.values())
        event.entries.filter(pk=pk).update(
            rank=rank,
            wins=wins[pk],
            difference=difference[pk],
            is_winner=rank == 1 and wins[pk] > 0,
        )


def backwards(apps: Any, schema_editor: Any) -> None:
    """Put back what the old columns can hold: the names, and two entries of each match."""
    for entry in apps.get_model("clubs", "Entry").objects.all():
        people = [person for person in (entry.person, entry.second_person) if person]
        if entry.event.venue == "online":
            entry.player, entry.partner = [*(person.player for person in people), None][:2]
        else:
            entry.names = [person.name or person.player.username for person in people]
        entry.save()
    for match in apps.get_model("clubs", "Match").objects.all():
        match.first_id, match.second_id = [*(side[0] for side in match.sides), None][:2]
        match.first_points, match.second_points = [*match.points, 0, 0][:2]
        if match.has_result:
            no_winner = "neither" if match.points else "rest"
            match.result = {0: "first", 1: "second"}.get(match.winner, no_winner)
        match.is_no_show = bool(match.absent)
        match.save()


class Migration(migrations.Migration):
    dependencies = [("clubs", "0003_people_and_seasons")]

    operations = [migrations.RunPython(forwards, backwards)]
