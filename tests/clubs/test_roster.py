"""A pasted list is shown as it was understood, and only what is ticked is entered."""

import json
from pathlib import Path

import pytest

from clubs.models import Entry
from clubs.roster import read_roster
from tests.clubs.night import Night, fields_of
from tests.markup import soup

SAMPLES = Path(__file__).parent.parent / "data" / "rosters.jsonl"
CASES = [json.loads(line) for line in SAMPLES.read_text(encoding="utf-8").splitlines()]


def ticked(text, *, in_pairs=False):
    lines = read_roster(text, in_pairs=in_pairs).lines
    return [" & ".join(line.names) for line in lines if not line.is_heading]


def preview(night, names, **more):
    return night.client.post(f"{night.path}roster/", {"names": names, "step": "check", **more})


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_samples_are_ticked_right_at_first(club, ann, client_of, case):
    night = Night(client_of(ann), club, venue="tiles", teams=case["pairs"])
    fields = fields_of(preview(night, case["pasted"]), "#roster")
    assert not Entry.objects.exists()
    night.post("roster", step="enter", **fields)
    entered = [
        names if case["pairs"] else names[0]
        for names in (e.names for e in Entry.objects.order_by("pk"))
    ]
    assert entered == case["entries"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_only_a_plain_list_goes_straight_in(club, ann, client_of, case):
    night = Night(client_of(ann), club, venue="tiles", teams=case["pairs"])
    response = night.client.post(f"{night.path}roster/", {"names": case["pasted"]})
    is_plain = case["name"] == "a plain list"
    assert (response.status_code, Entry.objects.count()) == ((302, 4) if is_plain else (400, 0))


@pytest.mark.parametrize(
    "text",
    [
        "José Ruiz\tأمل\n李明\t=1+1",
        "\ufeff José\u00a0 Ruiz \t أمل\t\r\n\r\n\t\r\n李明\t=1+1\r\n",
        '1. Jose\u0301 Ruiz, أمل\n2) "李明"\t"=1+1"',
        "• José Ruiz & أمل\r- 李明\t=1+1",
        "#\tPlayer 1\tPlayer 2\n1\tJosé Ruiz & أمل\n2\t李明\t=1+1\n3\t\t",
        '1.\u2060 \u2060José Ruiz\u060c أمل,\n2)"李明"\uff0c"=1+1"\n3. \n4.',
        "Nombres:\n1- José Ruiz; أمل\n2 - 李明\t=1+1",
        "José Ruiz y أمل, 李明 and =1+1",
        "Jugador;Pareja;Móvil\nJosé Ruiz;أمل;600 123 456\n李明;=1+1;",
    ],
)
def test_pairs_read_the_same_however_they_were_pasted(text):
    assert ticked(text, in_pairs=True) == ["José Ruiz & أمل", "李明 & =1+1"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee 555-0100\nBen Ode (+34 600 12 34 56)\nCat Roy <cat@example.com>",
        "Ann Lee, 555 0100\nBen Ode\nCat Roy - (212) 555-0102",
        "Ann Lee tel.600123456\nBen Ode600123456\nCat Roy / 600/123/456",
        "Ann Lee, Ben Ode y Cat Roy",
        "Ann Lee; Ben Ode; Cat Roy",
        "[12/10, 18:02] Ann Lee: I'm in\n[6:03 PM, 10/12/2030] Ben Ode: yes, late\nCat Roy",
        "12/10/30, 18:02 - Ann Lee: 👍\n12.10.2030, 6:03\u202fp. m. - Ben Ode: voy\nCat Roy",
        "Ann Lee & Ben Ode\nCat Roy 👍🏽",
        "Time,Your name,Club\n1/2 19:00,Ann Lee,North\n1/2/26,Ben Ode,South\n2/2/26,Cat Roy,",
        "Who\tTel\nAnn Lee\t5550100\nBen Ode\t5550101\nCat Roy\t",
        "Nombre;Apellidos;Pagado\nAnn;Lee;sí\nBen;Ode;no\nCat;Roy;",
        "Friday night\n1 Ann Lee\n2 Ben Ode\n3 Cat Roy\n4\nAdd your name",
        "Friday night\n\nName,Paid\nAnn Lee,yes\nBen Ode,no\nCat Roy,yes",
        "sep=;\nName;Club\nAnn Lee;North\nBen Ode;South\nCat Roy;South",
        "\tAnn Lee\nBen Ode\t\nCat Roy",
        "1\tAnn Lee\n2\tBen Ode\n3\tCat Roy\n4\t",
    ],
)
def test_names_read_the_same_however_they_were_pasted(text):
    assert ticked(text) == ["Ann Lee", "Ben Ode", "Cat Roy"]


@pytest.mark.parametrize(
    "names",
    [
        ["José Ortega y Gasset", "Gary Player", "Anne-Marie O’Neil", "J. R. Smith Jr.", "50 Cent"],
        ["Player 1", "Player 2"],
        ["ann1234567", "@ben123456789", "Pepe (Jr)"],
    ],
)
def test_an_unusual_name_is_left_as_it_is(names):
    text = "\n".join(names)
    assert (ticked(text), read_roster(text, in_pairs=False).is_plain) == (names, True)


def test_the_director_chooses_the_columns_and_the_names(night):
    fields = fields_of(preview(night, "Name\tClub\nFlo\tNorth\nGus\tSouth"), "#roster")
    assert (fields["columns"], fields["ticked"]) == (["0"], ["Flo", "Gus"])
    fields = fields_of(preview(night, **fields | {"columns": [0, 1]}), "#roster")
    assert fields["ticked"] == ["Flo North", "Gus South"]
    edited = fields_of(preview(night, **fields | {"names": "Flo\t5550100\nGus\t1"}), "#roster")
    assert edited["columns"] == ["0"]
    night.post("roster", step="enter", **fields | {"ticked": ["Gus South"]})
    assert [entry.names for entry in Entry.objects.order_by("pk")[5:]] == [["Gus South"]]


def test_an_edit_is_shown_before_anyone_is_entered(night):
    fields = fields_of(preview(night, "Flo"), "#roster") | {"names": "Gus"}
    assert "list has changed" in night.refused("roster", step="enter", **fields)
    assert Entry.objects.count() == 5


def test_the_preview_says_why_a_line_cannot_be_entered(night):
    page = soup(preview(night, f"Flo\nada\nFLO\n{'x' * 61}"))
    notes = [box.find_next("small").text for box in page.select("#ticks [disabled]")]
    assert [note[-20:] for note in notes] == [
        " is entered already.",
        "rname or an initial.",
        " than 60 characters.",
    ]
    assert [box["value"] for box in page.select("#ticks [checked]")] == ["Flo"]


@pytest.mark.parametrize(
    ("names", "why"),
    [
        ("Flo\nGus\n FLO", "“FLO” is in the list twice"),
        ("Flo\nada", "ada is entered already"),
        ("x" * 61, "more than 60 characters"),
        ("\n".join(f"Player {n}" for n in range(252)), "256 entries at most"),
        ("\n".join("x" * 601), "600 lines"),
        ("x" * 5001, "more than 5000 characters"),
        ("x" * 100_001, "at most 100000 characters"),
    ],
    ids=range(7),
)
def test_a_bad_list_is_refused_whole_with_its_cause_and_is_not_lost(night, names, why):
    response = night.client.post(f"{night.path}roster/", {"names": names})
    page = soup(response)
    assert why in page.select_one(".refusal").text
    assert (page.textarea.text.strip(), Entry.objects.count()) == (names, 5)
