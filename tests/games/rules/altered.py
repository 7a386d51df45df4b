"""Genuine and altered records, which the command, the server and the browser must judge alike."""

import json
from pathlib import Path

from games.rules import read_record

RELEASED = json.loads((Path(__file__).parents[2] / "data/release-1/records.json").read_text())
# In order: 0-32 after two rounds, 0-113-0 after three, resigned in round 1, teams at 28-0, and just
# dealt.
DUEL, THREE, RESIGNED, TEAMS, DEALT = RELEASED.values()


def stating(record, **result):
    return record | {"result": record["result"] | result}


def cut(record, rounds):
    return record | {"rounds": record["rounds"][:rounds]}


def retyped(record, old, new):
    text = json.dumps(record)
    assert old in text
    return text.replace(old, new, 1)


def without_result(record):
    return {key: value for key, value in record.items() if key != "result"}


def _scores(record):
    return list(read_record(json.dumps(without_result(record)).encode()).replay().scores)


LIVE = stating(
    cut(THREE, 2), status="playing", outcome=None, winner=None, scores=_scores(cut(THREE, 2))
)
ABORTED = stating(
    RESIGNED, status="aborted", outcome="no_show", winner=None, annulled=False, forfeited=[]
)
LEFT = stating(LIVE, status="finished", outcome="forfeit", winner=0, forfeited=[2])

_TRUE = {
    **{f"released {code}": record for code, record in RELEASED.items()},
    "no result": without_result(DUEL),
    "a null result": DUEL | {"result": None},
    "only a winner": DUEL | {"result": {"winner": 1}},
    "an unknown key in the result": stating(DUEL, margin=32),
    "capitals": json.dumps(DUEL).upper().replace("FALSE", "false"),
    "a typed line break": retyped(DUEL, " R2-6", "\r\n\tR2-6"),
    "an escaped key": retyped(DUEL, '"salt"', '"s\\u0061lt"'),
    "an unknown key twice": retyped(DUEL, "{", '{"note": 1.5, "note": "\\"a\\": 2", '),
    "names and a code of another shape": DUEL | {"names": ["\ud800", 2], "code": "\ud800\0"},
    "still on": LIVE,
    "still on after a forfeit": stating(LIVE, forfeited=[1]),
    "waiting": stating(DEALT, status="waiting"),
    "cancelled": stating(DEALT, status="aborted", outcome="cancelled"),
    "a no-show": ABORTED,
    "stopped between rounds": stating(LIVE, status="aborted", outcome="moderated"),
    "a forfeit won from behind": LEFT,
    "a leaver's stand-in reached the target": stating(THREE, forfeited=[1], winner=0),
    "a leaver's partner won": stating(TEAMS, forfeited=[0]),
}
_FALSE = {
    "scores swapped": stating(DUEL, scores=[32, 0]),
    "scores and winner swapped": stating(DUEL, scores=[32, 0], winner=0),
    "a score too many": stating(DUEL, scores=[0, 32, 0]),
    "another winner": stating(DUEL, winner=0),
    "no winner": stating(DUEL, winner=None),
    "no such side": stating(RESIGNED, winner=2),
    "rounds deleted": cut(THREE, 1),
    "every round deleted": cut(DUEL, 0),
    "every round of a forfeit deleted": cut(RESIGNED, 0),
    "a target that was not reached": stating(LEFT, outcome="target"),
    "a raised target": DUEL | {"rules": {"target": 100}},
    "won, but still on": stating(DUEL, status="playing", outcome=None, winner=None),
    "won, but aborted": stating(DUEL, status="aborted", outcome="expired", winner=None),
    "still on, with a winner": stating(LIVE, winner=1),
    "still on, with an outcome": stating(LIVE, outcome="expired"),
    "still on, with a round under way": stating(ABORTED, status="playing", outcome=None),
    "still on, with one side left": stating(DEALT, forfeited=[0]),
    "waiting, with rounds": stating(LIVE, status="waiting"),
    "cancelled after the deal": stating(ABORTED, outcome="cancelled"),
    "a no-show between rounds": stating(LIVE, status="aborted", outcome="no_show"),
    "aborted, with a winner": stating(ABORTED, winner=0),
    "aborted and annulled": stating(ABORTED, annulled=True),
    "an unknown status": stating(DUEL, status="won"),
    "a forfeit by nobody": stating(RESIGNED, forfeited=[]),
    "the leaver won": stating(RESIGNED, winner=1),
    "the leaver won at the target": stating(THREE, forfeited=[1]),
    "a team lost for one leaver": stating(TEAMS, forfeited=[0], winner=1),
    "everyone left": stating(RESIGNED, forfeited=[0, 1]),
    "no such seat": stating(RESIGNED, forfeited=[1, 2]),
    "a seat twice": stating(RESIGNED, forfeited=[1, 1]),
    "a result in words": DUEL | {"result": "32-0"},
    "scores in quotes": stating(DUEL, scores=["0", "32"]),
    "null scores": stating(DUEL, scores=None),
    "true for side 1": stating(DUEL, winner=True),
    "1.0 for side 1": stating(DUEL, winner=1.0),
    "0 for false": stating(DUEL, annulled=0),
    "a result twice": retyped(DUEL, "{", '{"result": {"winner": 0}, '),
    "a winner twice": retyped(DUEL, '"winner"', '"winner": 0, "winner"'),
    "rounds twice": retyped(DUEL, "{", '{"rounds": [], '),
    "a salt twice, in another case": retyped(DUEL, "{", '{" SALT": "00", '),
    "a code twice": retyped(DUEL, "{", '{"code": "other", '),
    "a rule twice": retyped(DUEL, '"target"', '"target": 50, "target"'),
    "moves twice": retyped(DUEL, '"moves"', '"moves": "", "m\\u006fves"'),
    "2.0 players": retyped(DUEL, '"players": 2', '"players": 2.0'),
    "null rules": DEALT | {"rules": None},
    "a short commitment": DEALT | {"commitment": "00"},
    "a salt that is not hex": DEALT | {"salt": "pepper"},
    "a deck beside a secret": retyped(DUEL, '"moves"', '"deck": "", "moves"'),
}
TRUE_TEXTS, FALSE_TEXTS = (
    {name: case if isinstance(case, str) else json.dumps(case) for name, case in cases.items()}
    for cases in (_TRUE, _FALSE)
)
