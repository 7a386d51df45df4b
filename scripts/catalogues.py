"""Bring every catalogue in locale/ up to date with the code, and compile it.

Name a language, such as fr, to start its catalogue.
"""

import ast
import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
_STRING = r"""u?'(?:[^'\\]|\\.)*'|u?"(?:[^"\\]|\\.)*\""""
_CALL = re.compile(rf"\b(?:_|n?p?gettext)\((?:(?:{_STRING}),? ?)+(?:count)?\)")


def python_files() -> list[Path]:
    apps = [path.parent for path in ROOT.glob("*/__init__.py")]
    files = (path for app in apps for path in app.rglob("*.py"))
    left_out = {"tests", "benchmarks", "migrations"}
    return sorted(path for path in files if left_out.isdisjoint(path.relative_to(ROOT).parts))


def template_files() -> list[Path]:
    return sorted(path for path in (ROOT / "templates").rglob("*.*"))


def marking_calls(source: str) -> Iterator[ast.Call]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in KEYWORDS:
            yield node


def _sources() -> Iterator[tuple[Path, str, str]]:
    """Yield each file's path, Babel's extraction method for it, and the text to extract from.

    Except in Jinja, the text is only the gettext calls, since Babel misses a call in an f-string.
    """
    for path in python_files() + template_files():
        text = path.read_text()
        if "jinja2" in path.parts:
            yield path, "jinja2.ext:babel_extract", text
            continue
        code = text if path.suffix == ".py" else "\n".join(_CALL.findall(templatize(text)))
        calls = sorted(marking_calls(code), key=lambda call: call.lineno)
        yield path, "python", "\n".join(map(ast.unparse, calls))


def marked() -> Catalog:
    """Every string that is marked for translation."""
    found = Catalog()
    for path, method, text in _sources():
        for _line, message, _, context in extract(method, BytesIO(text.encode()), KEYWORDS):
            found.add(message, locations=[(path.relative_to(ROOT).as_posix(), 0)], context=context)
    return found


def po_files() -> list[Path]:
    return sorted(ROOT.glob("locale/*/LC_MESSAGES/django.po"))


def read(path: Path) -> Catalog:
    return read_po(BytesIO(path.read_bytes()), locale=path.parts[-3])


def compiled(catalogue: Catalog) -> bytes:
    write_mo(stream := BytesIO(), catalogue)
    return stream.getvalue()


def main(new: list[str]) -> None:
    for language in new:
        (folder := ROOT / "locale" / language / "LC_MESSAGES").mkdir(parents=True, exist_ok=True)
        (folder / "django.po").touch()
    template = marked()
    for path in po_files():
        catalogue = read(path)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        catalogue.fuzzy = False
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
        path.with_suffix(".mo").write_bytes(compiled(read(path)))
        missing = sum(not all(message.string or [""]) for message in catalogue)
        print(f"{path.relative_to(ROOT)}: {missing} of {len(catalogue)} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
