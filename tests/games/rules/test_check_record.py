import codecs
import json
import re

import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from games.rules import (
    FalseRecordError,
    IllegalMoveError,
    Record,
    RecordedRound,
    Rules,
    read_record,
)
from tests.games.rules.altered import DUEL, FALSE_TEXTS, TRUE_TEXTS
from tests.games.rules.games import cases, positions
from tests.games.rules.test_properties import EVERY_MOVE

TRUE, FALSE = cases("true"), cases("false")
SCRIPTED = next(case for case in TRUE if "deck" in case["record"]["rounds"][0])
COMMITTED = next(case for case in TRUE if len(case["record"]["rounds"]) > 3)


@pytest.fixture
def check(db, tmp_path, capsys):
    """A function that runs `check_record` on bytes, and returns its status, stdout and stderr."""

    def run(data):
        path = tmp_path / "game.json"
        path.write_bytes(data)
        try:
            call_command("check_record", str(path), "--json")
        except SystemExit as exit_:
            return exit_.code, *capsys.readouterr()
        return 0, *capsys.readouterr()

    return run


@pytest.mark.parametrize("case", TRUE, ids=lambda case: case["name"])
def test_a_true_record_gets_the_verdict_of_the_other_implementation(check, case):
    status, output, _ = check(json.dumps(case["record"]).encode())
    assert (status, json.loads(output)) == (0, case["verdict"])


@pytest.mark.parametrize("case", FALSE, ids=lambda case: case["name"])
def test_a_false_record_is_refused_in_one_line_that_names_the_file(check, case):
    status, output, errors = check(json.dumps(case["record"]).encode())
    assert (status, output) == (1, "")
    assert re.fullmatch(r".*game\.json: .+\n", errors)


def test_a_refusal_names_the_round_the_move_and_the_reason(check):
    record = json.loads(json.dumps(COMMITTED["record"]))
    record["rounds"][1]["moves"] = "pass"
    _, _, errors = check(json.dumps(record).encode())
    assert "round 2, move 1: pass is illegal. The round opens with any tile" in errors


@pytest.mark.parametrize("name", TRUE_TEXTS)
def test_a_true_download_passes(db, check, name):
    status, output, errors = check(TRUE_TEXTS[name].encode())
    assert (status, errors, list(json.loads(output))) == (0, "", ["rounds", "scores", "winner"])


@pytest.mark.parametrize("name", FALSE_TEXTS)
def test_an_altered_download_is_refused(check, name):
    status, output, errors = check(FALSE_TEXTS[name].encode())
    assert (status, output, errors.count("\n")) == (1, "", 1)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("scores swapped", "gives the scores as [32, 0], but the moves give [0, 32]."),
        ("another winner", '"winner" does not fit'),
        ("won, but still on", 'allow only "finished".'),
    ],
)
def test_a_false_result_is_told_from_what_the_moves_give(check, name, reason):
    assert reason in check(FALSE_TEXTS[name].encode())[2]


def test_a_record_names_the_seat_where_a_table_says_you():
    start, *later = positions(Rules(), 1)
    deck = (*start.round.hands[0], *start.round.hands[1], *start.round.boneyard)
    said_to_you = set()
    for game in (start, *later[:-1]):
        made = tuple(turn.move for turn in game.round.history)
        # Replaying is slow, so each position is replayed once for each wording of a refusal.
        refused = {}
        for move in set(EVERY_MOVE) - set(game.round.legal_moves):
            with pytest.raises(IllegalMoveError) as at_table:
                game.after(move)
            refused[at_table.value.template] = move
        for template, move in refused.items():
            with pytest.raises(FalseRecordError, match=f"Seat {game.round.turn} ") as in_record:
                Record(game.rules, (RecordedRound((*made, move), deck=deck),)).replay()
            assert "you" not in str(in_record.value).lower()
            if "You" in template:
                said_to_you.add(template)
    assert len(said_to_you) == 4


def _retyped(case, change):
    record = json.loads(json.dumps(case["record"]))
    for round_ in record["rounds"]:
        round_.update({key: change(round_[key]) for key in ("moves", "deck") if key in round_})
    return json.dumps(record).encode()


def _halves_swapped(text):
    return re.sub(r"(?<![LR])(\d)-(\d)", r"\2-\1", text)


SPELLINGS = {
    "bom": lambda case: codecs.BOM_UTF8 + json.dumps(case["record"]).encode(),
    "utf-16": lambda case: json.dumps(case["record"]).encode("utf-16"),
    "utf-16-be": lambda case: json.dumps(case["record"]).encode("utf-16-be"),
    "crlf": lambda case: json.dumps(case["record"], indent=2).replace("\n", "\r\n").encode(),
    "upper": lambda case: _retyped(case, str.upper),
    "lower": lambda case: _retyped(case, str.lower),
    "spaces": lambda case: _retyped(case, lambda text: " " + text.replace(" ", " \r\n\t ")),
    "typed breaks": lambda case: _retyped(case, lambda t: t.replace(" ", "~")).replace(b"~", b"\n"),
    "bars": lambda case: _retyped(case, lambda text: text.replace("-", "|")),
    "halves": lambda case: _retyped(case, _halves_swapped),
}


@pytest.mark.parametrize("case", [SCRIPTED, COMMITTED], ids=["scripted", "committed"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_record_is_read_as_people_save_and_type_it(check, case, spelling):
    status, output, _ = check(SPELLINGS[spelling](case))
    assert (status, json.loads(output)) == (0, case["verdict"])


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"\xff\xfe\xfd", "not text"),
        (b"GIF89a\x01\x00\x01\x00", "not text"),
        (b"{", "not JSON"),
        (b"[]", "must be a JSON object"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (1024 * 1024 + 1), "over 1 MB"),
        (b'{"format": "matador/2", "rounds": []}', "only matador/1"),
        (b'{"format": "matador/1", "rounds": [], "rounds": []}', "given twice"),
        (b'{"format": "matador/1", "rules": {"players": true}, "rounds": []}', "2 to 8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_gets_a_one_line_reason(check, data, reason):
    status, _, errors = check(data)
    assert (status, errors.count("\n")) == (1, 1)
    assert reason in errors


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=6,
)


@given(
    key=st.sampled_from(
        ["format", "rules", "commitment", "salt", "rounds", "secret", "deck", "moves"]
    ),
    value=JSON,
)
def test_no_value_in_any_field_gives_a_traceback(key, value):
    record = json.loads(json.dumps(COMMITTED["record"]))
    (record if key in record else record["rounds"][0])[key] = value
    try:
        outcome = len(read_record(json.dumps(record).encode()).replay().scores)
    except FalseRecordError as error:
        outcome = str(error)
    assert len(str(outcome).splitlines()) == 1


@given(key=st.sampled_from(["result", "code", "names", *DUEL["result"]]), value=JSON)
def test_no_value_in_what_an_export_adds_gives_a_traceback(key, value):
    record = json.loads(json.dumps(DUEL))
    (record if key in record else record["result"])[key] = value
    try:
        outcome = read_record(json.dumps(record).encode()).replay().winner
    except FalseRecordError as error:
        outcome = str(error)
    assert len(str(outcome).splitlines()) == 1
