"""Joins a module with all that it imports, so that a browser needs one request for it.

tree-sitter reads the files. Only the imports and exports are rewritten, so the rest reaches the
browser as it was written. We found no reliable bundler that pip can install. We tried jsmeld 0.2,
and it silently left out a module that was imported only for its side effects.
"""

import json
import posixpath
from collections.abc import Callable
from typing import NamedTuple

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

JAVASCRIPT = Language(tree_sitter_javascript.language())
# Syntax errors, and the two forms that depend on a module's own address.
UNJOINABLE = Query(
    JAVASCRIPT,
    '[(ERROR) (MISSING) (call_expression function: (import)) (meta_property "import")] @found',
)


class CannotJoinError(ValueError):
    """A file uses a form that would mean something else once the file was joined."""

    def __init__(self, name: str, text: str) -> None:
        super().__init__(f"Cannot join {name}, at: {text[:80]}\nSee docs/development.md.")


class Module(NamedTuple):
    imports: list[str]
    exports: list[str]
    code: str
    """A statement that runs the module, unless it has already run, and keeps what it exports."""


def join_modules(entry: str, read_module: Callable[[str], Module]) -> str:
    """One script that runs a module's imports, in the browser's own order, and then the module.

    A page's scripts keep their modules in one shared object. So a module that is in two of those
    scripts runs once, and both see the same state.
    """
    parts: dict[str, str] = {}

    def add(name: str, importers: list[str]) -> None:
        if name in importers:
            raise CannotJoinError(importers[-1], f"the circular import of {name}")
        if name not in parts:
            for imported in read_module(name).imports:
                add(imported, [*importers, name])
            parts[name] = read_module(name).code

    add(entry, [])
    return "globalThis.matadorModules ??= {};\n" + "".join(parts.values())


def parse_module(name: str, source: str) -> Module:
    code = source.encode()
    program = Parser(JAVASCRIPT).parse(code).root_node
    if refused := QueryCursor(UNJOINABLE).captures(program).get("found"):
        raise CannotJoinError(name, _text(refused[0].parent or program))
    imports, exports, constants, kept, start = [], [], [], [], 0
    for statement in program.children:
        if statement.type == "import_statement":
            imports.append(_beside(name, _text(statement.child_by_field_name("source"))[1:-1]))
            if pattern := _imported_names(name, statement):
                constants.append(f"const {pattern} = {_slot(imports[-1])};")
            kept.append(code[start : statement.start_byte])
            start = statement.end_byte
        elif statement.type == "export_statement":
            exports += _exported_names(name, statement)
            kept.append(code[start : statement.start_byte])
            start = statement.children[0].end_byte
    body = "".join(constants) + b"".join([*kept, code[start:]]).decode()
    function = f"() => {{\n{body}\nreturn {{ {', '.join(exports)} }};\n}}"
    slot = _slot(name)
    if _waits(program):
        # The promise is kept meanwhile, so that another script does not start the module again.
        return Module(imports, exports, f"{slot} = await ({slot} ??= (async {function})());\n")
    return Module(imports, exports, f"{slot} ??= ({function})();\n")


def _waits(node: Node) -> bool:
    """Whether there is an `await` outside all functions."""
    is_function = "function" in node.type or node.type == "method_definition"
    return node.type == "await" or (not is_function and any(map(_waits, node.children)))


def _imported_names(name: str, statement: Node) -> str:
    """What an import binds, as the left side of a `const`. It is empty for `import "a"`."""
    clause = statement.named_children[0]
    if clause.type != "import_clause":
        return ""
    names = clause.named_children[0]
    if names.type == "namespace_import":
        return _text(names.named_children[0])
    if names.type != "named_imports":
        raise CannotJoinError(name, _text(statement))
    pairs = [each.named_children for each in names.children if each.type == "import_specifier"]
    return "{ " + ", ".join(": ".join(map(_text, pair)) for pair in pairs) + " }"


def _exported_names(name: str, statement: Node) -> list[str]:
    """The names of an exported function, class or `const`. An importer would miss a new value."""
    declared = statement.children[1]
    if declared.type.endswith(("function_declaration", "class_declaration")):
        return [_text(declared.child_by_field_name("name"))]
    if _text(declared.child_by_field_name("kind")) == "const":
        names = [each.children[0] for each in declared.named_children if not each.is_extra]
        if all(each.type == "identifier" for each in names):
            return list(map(_text, names))
    raise CannotJoinError(name, _text(statement))


def _slot(name: str) -> str:
    return f"matadorModules[{json.dumps(name)}]"


def _text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def _beside(name: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), address))
