"""Parses a record file, forgiving case and spacing. Any fault gives a one-line error."""

import json
import re
from typing import Any

from games.rules.deal import LAST_ROUND, SECRET_BYTES
from games.rules.errors import FalseRecordError, RulesError, quote
from games.rules.errors import gettext_noop as _
from games.rules.moves import Move, parse_move
from games.rules.options import Rules
from games.rules.records import FORMAT, Record, RecordedRound
from games.rules.tiles import parse_tile

MAX_RECORD_BYTES = 1024 * 1024
MAX_NAME_LENGTH = 150

_RECORD_KEYS = ("format", "rules", "commitment", "salt", "rounds", "result", "code", "names")
_RESULT_KEYS = ("status", "outcome", "scores", "winner", "annulled", "forfeited")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1f]")


class _Pairs(tuple[tuple[str, Any], ...]):
    """A JSON object as key-value pairs, because a dict would hide a key that is given twice."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "{...}"


def read_record(data: bytes) -> Record:
    """Parse a record and check its format. `Record.replay` checks the deals, moves and result."""
    fields = _fields(
        _parse_json(record_text(data)), _("A record must be a JSON object."), _RECORD_KEYS
    )
    format_ = _text(fields, "format").strip()
    if format_.lower() != FORMAT:
        raise FalseRecordError(
            _("The format is %(given)s, and only %(known)s is known."),
            given=quote(format_),
            known=FORMAT,
        )
    rounds = fields.get("rounds")
    if not isinstance(rounds, list):
        raise FalseRecordError(_('"rounds" must be a list of rounds.'))
    if len(rounds) > LAST_ROUND:
        raise FalseRecordError(_("A game has at most %(limit)d rounds."), limit=LAST_ROUND)
    rules = _rules(fields.get("rules", _Pairs()))
    return Record(
        rules=rules,
        commitment=_digest(fields, "commitment"),
        salt=_salt(fields),
        rounds=tuple(_round(value, number) for number, value in enumerate(rounds, start=1)),
        result=_result(fields.get("result")),
        code=_code(fields.get("code")),
        names=_names(fields.get("names"), rules),
    )


def record_text(data: bytes) -> str:
    """The text in a record's file. Raises FalseRecordError if it is too large, or not text."""
    if len(data) > MAX_RECORD_BYTES:
        raise FalseRecordError(_("The file is over 1 MB, which is too large for a record."))
    not_text = FalseRecordError(_("The file is not text in UTF-8 or UTF-16."))
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise not_text from error
    if _CONTROL_CHARACTER.search(text):
        raise not_text
    return text


def _parse_json(text: str) -> object:
    if not text.strip():
        raise FalseRecordError(_("The file is empty."))
    try:
        # Not strict, so that a typed line break between moves is accepted.
        return json.loads(text, strict=False, object_pairs_hook=_Pairs)
    except json.JSONDecodeError as error:
        reason = (
            _("A file holds one record, but more follows at line %(line)d, column %(column)d.")
            if error.msg == "Extra data"
            else _("The file is not JSON: %(fault)s at line %(line)d, column %(column)d.")
        )
        fault = error.msg.removesuffix(" at")
        raise FalseRecordError(
            reason, fault=fault, line=error.lineno, column=error.colno
        ) from error
    except (RecursionError, ValueError) as error:
        raise FalseRecordError(_("The JSON is nested too deeply, or has a huge number.")) from error


def _fields(value: object, refusal: str, known: tuple[str, ...] | None = None) -> dict[str, Any]:
    """A JSON object as a dict with lower-case keys. If `known` is given, other keys are dropped."""
    if not isinstance(value, _Pairs):
        raise FalseRecordError(refusal)
    fields: dict[str, Any] = {}
    for written, item in value:
        key = written.strip().lower()
        if key in fields:
            raise FalseRecordError(_("%(key)s is given twice."), key=quote(key))
        if known is None or key in known:
            fields[key] = item
    return fields


def _text(fields: dict[str, Any], key: str) -> str:
    if key not in fields:
        raise FalseRecordError(_('"%(key)s" is missing.'), key=key)
    value = fields[key]
    if not isinstance(value, str):
        raise FalseRecordError(
            _('"%(key)s" must be text in quotes, not %(value)s.'), key=key, value=quote(value)
        )
    return value


def _digest(fields: dict[str, Any], key: str) -> bytes | None:
    if key not in fields:
        return None
    digits = "".join(_text(fields, key).split())
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * SECRET_BYTES}}}", digits):
        raise FalseRecordError(
            _('"%(key)s" must be %(length)d hex digits.'), key=key, length=2 * SECRET_BYTES
        )
    return bytes.fromhex(digits)


def _salt(fields: dict[str, Any]) -> str:
    salt = "".join(_text(fields, "salt").split()) if "salt" in fields else ""
    if not re.fullmatch("[0-9a-fA-F,]*", salt):
        raise FalseRecordError(_('"salt" must be hex digits and commas.'))
    return salt


def _lowered(fields: dict[str, Any]) -> dict[str, Any]:
    return {
        key: value.strip().lower() if isinstance(value, str) else value
        for key, value in fields.items()
    }


def _rules(value: object) -> Rules:
    try:
        return Rules.from_mapping(_lowered(_fields(value, _('"rules" must be a JSON object.'))))
    except RulesError as error:
        raise FalseRecordError(error) from error


def _result(value: object) -> dict[str, Any]:
    result = (
        {}
        if value is None
        else _lowered(_fields(value, _('"result" must be a JSON object.'), _RESULT_KEYS))
    )
    # Exact types, because True == 1 and 1.0 == 1 would let a wrong value through.
    for key in ("scores", "forfeited"):
        numbers = result.get(key, [])
        if type(numbers) is not list or any(type(number) is not int for number in numbers):
            raise FalseRecordError(_('"%(key)s" must be a list of whole numbers.'), key=key)
    if type(result.get("winner")) not in {int, type(None)}:
        raise FalseRecordError(_('"winner" must be the number of a side, or null.'))
    if type(result.get("annulled", False)) is not bool:
        raise FalseRecordError(_('"annulled" must be true or false.'))
    return result


def _code(value: object) -> str:
    """The table's code, or "". A bad code is no error: other programs may use the same key."""
    code = value.strip().lower() if isinstance(value, str) else ""
    return code if code.isascii() and code.isalnum() else ""


def _names(value: object, rules: Rules) -> tuple[str, ...]:
    """A name for each seat. Empty if any name is missing, too long or unprintable."""
    if not isinstance(value, list) or len(value) != rules.players:
        return ()
    are_fit = all(
        isinstance(name, str) and name.isprintable() and 0 < len(name) <= MAX_NAME_LENGTH
        for name in value
    )
    return tuple(value) if are_fit else ()


def _round(value: object, number: int) -> RecordedRound:
    try:
        fields = _fields(value, _("A round must be a JSON object."), ("secret", "deck", "moves"))
        secret = _digest(fields, "secret")
        deck = tuple(map(parse_tile, _text(fields, "deck").split())) if "deck" in fields else None
        words = _text(fields, "moves").split()
    except (FalseRecordError, RulesError) as error:
        raise FalseRecordError(error, round_number=number) from error
    moves = tuple(_move(word, number, index) for index, word in enumerate(words, start=1))
    return RecordedRound(moves=moves, secret=secret, deck=deck)


def _move(word: str, round_number: int, move_number: int) -> Move:
    try:
        return parse_move(word)
    except RulesError as error:
        raise FalseRecordError(error, round_number=round_number, move_number=move_number) from error
