import pytest
from django.core.exceptions import SuspiciousFileOperation
from django.core.files.storage import FileSystemStorage

from matador_site.server.joining import CannotJoinError, join_modules, parse_module
from matador_site.server.static_files import HashedStaticStorage


@pytest.mark.parametrize(
    "source",
    [
        "export let count = 0;",
        "export const { a } = b;",
        "export default function a() {}",
        "const a = 1; export { a };",
        'export * from "./b.js";',
        'import b from "./b.js";',
        'button.onclick = () => import("./b.js");',
        "fetch(import.meta.url);",
        "const a = (;",
        'import "./a.js";',
    ],
)
def test_a_module_that_joining_would_change_is_refused(source):
    with pytest.raises(CannotJoinError, match=r"a\.js"):
        join_modules("a.js", lambda name: parse_module(name, {"a.js": source}.get(name, "")))


def collected(folder, files):
    """What a browser is sent for each of these files, as its hashed name and its text."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    storage = HashedStaticStorage(location=folder / "collected")
    sources = {name: (FileSystemStorage(folder), name) for name in files}
    for name in files:
        with (folder / name).open("rb") as source:
            storage.save(name, source)
    for *_, outcome in storage.post_process(sources):
        if isinstance(outcome, Exception):
            raise outcome
    names = {name: storage.stored_name(name) for name in files}
    return {name: (to, (folder / "collected" / to).read_text()) for name, to in names.items()}


def test_imported_styles_keep_their_order(tmp_path):
    files = {
        "css/a.css": '@import url("parts/b.css"); @import "d.css"; a { top: 4px }',
        "css/parts/b.css": "@import url(../c.css); b { top: 2px }",
        "css/c.css": "c { top: 1px }",
        "css/d.css": "d { top: 3px }",
    }
    joined = collected(tmp_path, files)["css/a.css"][1]
    assert joined == "c{top:1px}b{top:2px}d{top:3px}a{top:4px}"


def test_an_imported_style_cannot_lose_its_picture_quietly(tmp_path):
    files = {"css/a.css": '@import "parts/b.css";', "img/a.svg": "<svg/>"}
    rule = 'b { background: url("%s") }'
    served = collected(tmp_path / "whole", files | {"css/parts/b.css": rule % "/static/img/a.svg"})
    assert f"/static/{served['img/a.svg'][0]}" in served["css/a.css"][1]
    with pytest.raises(SuspiciousFileOperation, match=r"img/a\.svg"):
        collected(tmp_path / "relative", files | {"css/parts/b.css": rule % "../../img/a.svg"})


def test_a_change_in_an_imported_file_renames_the_files_that_import_it(tmp_path):
    entries = {"js/a.js": 'import "./b.js";', "css/a.css": '@import "b.css";'}
    old = collected(tmp_path / "old", entries | {"js/b.js": "old();", "css/b.css": "old{top:0}"})
    new = collected(tmp_path / "new", entries | {"js/b.js": "next();", "css/b.css": "next{top:0}"})
    for name in entries:
        assert old[name][0] != new[name][0]
        assert "next" in new[name][1]


def test_a_script_that_is_no_module_is_served_as_written(tmp_path):
    source = "// It does not import or export.\nvar old = true;\n"
    assert collected(tmp_path, {"js/worker.js": source})["js/worker.js"][1] == source
