"""All text is marked for translation, catalogues are complete, and players get their language."""

import ast
import re

import pytest
from bs4 import BeautifulSoup
from django.conf import settings
from django.test import Client

from scripts import catalogues
from tests.browser.pages import every_page
from tests.factories import PASSWORD
from tests.pseudo import SPOKEN, english_in

PLACEHOLDER = re.compile(r"%\(\w+\)\S*?[a-z]|%%|\{\w+\}|</?\w+>")
TEMPLATE_CODE = re.compile(
    r"\{% (blocktranslate|trans|block(?= (?:width|body_class|kind)))\b.*?end\1\b.*?%\}"
    r"|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}|\{\w+\}",
    re.DOTALL,
)
SENTENCE = re.compile(r"[A-Z][a-z’]* [a-z’]+[ .]")
# These files are not translated: they write to a terminal, a log or the OpenAPI document.
FOR_HOSTS = re.compile(
    r"management/|matador_site/(?!pages|arrivals|turning_away|about)|^realtime/"
    r"|^api/(schemas|view|routes)|^games/bots/program|^training/"
)
NOT_FOR_PLAYERS = re.compile(r"logger\.|^(Value|Runtime|Job|Gone|Type|NotImplemented)Error$")


def faults(catalogue, marked):
    for message in filter(lambda message: message.id, marked):
        ids = message.id if message.pluralizable else [message.id]
        found = catalogue.get(ids[0], message.context)
        forms = [""] if found is None or found.fuzzy else found.string
        forms = [forms] if isinstance(forms, str) else forms
        wanted = [sorted(PLACEHOLDER.findall(english)) for english in ids]
        if not all(forms) or len(forms) != (catalogue.num_plurals if ids[1:] else 1):
            yield f"untranslated: {ids[0]}"
        elif any(sorted(PLACEHOLDER.findall(form)) not in wanted for form in forms):
            yield f"other placeholders: {ids[0]}"


@pytest.mark.parametrize("code", [code for code, _name in settings.LANGUAGES[1:]])
def test_a_catalogue_is_whole_and_compiled(code):
    (path,) = (path for path in catalogues.po_files() if path.parts[-3] == code)
    catalogue, marked = catalogues.read(path), catalogues.marked()
    assert list(faults(catalogue, marked)) == []
    assert len(catalogue) == len(marked)
    assert path.with_suffix(".mo").read_bytes() == catalogues.compiled(catalogue)

    catalogue["Your turn"].string, catalogue["%(name)s goes first"].string = "", "%(nombre)s"
    assert len(list(faults(catalogue, marked))) == 2


def unmarked_in_template(text):
    outside_tags = re.sub(r'\b(class|data-\w+)="[^"]*"(?![^<]*>)', "", TEMPLATE_CODE.sub("", text))
    page = BeautifulSoup(outside_tags, "html.parser")
    said = [
        tag[name] for name in (*SPOKEN, "placeholder", "alt") for tag in page.select(f"[{name}]")
    ]
    return set(re.findall("[A-Za-z]{2,}", " ".join([page.get_text(" "), *said]))) - {"Matador"}


def unmarked_in_python(source):
    def strings(node):
        is_call = isinstance(node, ast.Call)
        name = ast.unparse(node.func) if is_call else ""
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if (
            is_docstring
            or name.split(".")[-1] in catalogues.KEYWORDS
            or NOT_FOR_PLAYERS.search(name)
        ):
            return
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        for child in ast.iter_child_nodes(node):
            yield from strings(child)

    return set(filter(SENTENCE.match, strings(ast.parse(source))))


def unmarked_in_script(source):
    code = re.sub(r"/\*.*?\*/|(?<!:)//[^\n]*|new Error\(.*?\)", "", source, flags=re.DOTALL)
    return set(filter(SENTENCE.match, re.findall(r"""["`]([^"`\n]*)""", code)))


def test_no_words_are_left_unmarked():
    checks = {
        unmarked_in_template: [
            p for p in catalogues.template_files() if p.suffix in {".html", ".txt"}
        ],
        unmarked_in_python: catalogues.python_files(),
        unmarked_in_script: (catalogues.ROOT / "static/js").rglob("*.js"),
    }
    found = {
        name: words
        for check, paths in checks.items()
        for path in paths
        if not FOR_HOSTS.search(name := str(path.relative_to(catalogues.ROOT)))
        and (words := check(path.read_text()))
    }
    assert found == {}
    assert unmarked_in_template('<p title="Hi">{% translate "Yes" %} there</p>') == {"Hi", "there"}
    assert unmarked_in_python('say(_("It is on."), "It is off.")') == {"It is off."}
    assert unmarked_in_script('toast("It is off.") // "It is on."') == {"It is off."}


@pytest.mark.slow
def test_every_page_opens_in_each_language_with_no_english_left(ann, ben, cat, client_of, pseudo):
    left = {}
    for user, path in every_page(ann, ben, cat):
        client = client_of(user)
        pages = {
            code: client.get(path, headers={"accept-language": code}) for code in ("es", pseudo)
        }
        assert pages["es"].status_code == (404 if path == "/nothing/" else 200), path
        assert '<html lang="es">' in pages["es"].text
        if words := english_in(pages[pseudo].text) - WRITTEN_BY_PEOPLE:
            left[path] = words
    assert left == {}


WRITTEN_BY_PEOPLE = {
    *("Matador", "English", "Espa", "ol", "Esperanto", "Ann", "Ben", "Cat", "Ada", "Bea", "Cy"),
    *("Good", "evening", "Be", "kind", "Sevens", "Friday", "UTC"),
}


def test_the_language_follows_the_browser_until_it_is_chosen_and_then_the_account(ann):
    def reads(client, browser):
        return "Cómo se juega" in client.get("/rules/", headers={"accept-language": browser}).text

    phone, desktop = Client(), Client()
    desktop.force_login(ann)
    assert (reads(phone, "es-MX,es;q=0.9"), reads(phone, "en")) == (True, False)
    phone.post("/accounts/language/", {"language": "es"})
    assert (reads(phone, "en"), reads(desktop, "en")) == (True, False)
    phone.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert reads(desktop, "en")
    phone.post("/accounts/language/", {"language": ""})
    assert (reads(phone, "en"), reads(desktop, "en"), reads(desktop, "es")) == (False, False, True)
