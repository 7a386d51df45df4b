import pytest
from django.core.files.storage import FileSystemStorage

from matador_site.server.joining import CannotJoinError, join_modules, join_styles, parse_module
from matador_site.server.static_files import HashedStaticStorage


def test_imported_styles_keep_their_order():
    files = {
        "css/a.css": '@import url("parts/b.css");@import "d.css";a{top:0}',
        "css/parts/b.css": "@import url(../c.css);b{top:0}",
        "css/c.css": "/* @import 'gone.css'; */c{top:0}",
        "css/d.css": "d{top:0}",
    }
    joined = join_styles("css/a.css", files.get)
    assert joined == "/* @import 'gone.css'; */c{top:0}b{top:0}d{top:0}a{top:0}"


@pytest.mark.parametrize(
    ("written", "served"),
    [
        ("url(../../img/a.svg)", 'url("/static/img/a.svg")'),
        ('image-set(url("a.svg#b") 1x)', 'image-set(url("/static/css/parts/a.svg#b") 1x)'),
        ("url(#shade)", "url(#shade)"),
        ('"url(a.svg)"', '"url(a.svg)"'),
    ],
)
def test_an_address_in_an_imported_style_names_the_same_file(written, served):
    rule = "@media print{a{content:VALUE}}"
    files = {
        "css/a.css": '@import "parts/b.css";',
        "css/parts/b.css": rule.replace("VALUE", written),
    }
    assert join_styles("css/a.css", files.get) == rule.replace("VALUE", served)


@pytest.mark.parametrize("source", ['@import "b.css" print;', "a{top:0} b"])
def test_a_style_that_joining_would_change_is_refused(source):
    with pytest.raises(CannotJoinError, match=r"a\.css"):
        join_styles("a.css", {"a.css": source, "b.css": ""}.get)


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
    list(storage.post_process(sources))
    names = {name: storage.stored_name(name) for name in files}
    return {name: (to, (folder / "collected" / to).read_text()) for name, to in names.items()}


def test_a_change_in_an_imported_file_renames_the_files_that_import_it(tmp_path):
    entries = {"js/a.js": 'import "./b.js";', "css/a.css": '@import "b.css";'}
    old = collected(tmp_path / "old", entries | {"js/b.js": "old();", "css/b.css": "old{}"})
    new = collected(tmp_path / "new", entries | {"js/b.js": "next();", "css/b.css": "next{}"})
    for name in entries:
        assert old[name][0] != new[name][0]
        assert "next" in new[name][1]


def test_a_script_that_is_no_module_is_served_as_written(tmp_path):
    source = "// It does not import or export.\nvar old = true;\n"
    assert collected(tmp_path, {"js/worker.js": source})["js/worker.js"][1] == source
