"""Joins a script or a style sheet with everything that it imports, so that it takes one request.

`js/room/main.bundle.js` is the bundle of `js/room/main.js`. In it each module is a function, which
`static/js/linker.js` runs once for the page, however many bundles carry it:

    import { byId } from "./dom.js";    becomes    const { byId } = await $link("js/lib/dom.js");
    export function show() {}                      function show() {}
                                                   return { show };

This is no parser. It relies on the formatter, which starts a line with each import and export,
and it refuses the forms that it cannot translate faithfully.
"""

import posixpath
import re
from pathlib import Path

LINKER = "js/linker.js"
"""Its bundle also carries `js/lib/`, which most pages use, and so no other bundle does."""

_BUNDLE = re.compile(r"(?P<stem>.+)\.bundle(?P<suffix>\.js|\.css)")
_IMPORT = re.compile(r'^import (?:(?P<names>[^";]+) from )?"(?P<path>\.[^"]+)";', re.MULTILINE)
_DECLARATION = re.compile(
    r"^export ((?:async )?function\*? |class |const )(?P<name>[\w$]+)", re.MULTILINE
)
_DEFAULT = re.compile(r"^export default (?!function|class|async)", re.MULTILINE)
_LATER_IMPORT = re.compile(r'\bimport\((?=["`]\.)')
_UNTRANSLATED = re.compile(r'^(?:export |import [^\n]*["{]).*', re.MULTILINE)
_COMMENT_LINES = re.compile(r"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "(?P<path>[\w.-]+)";\n', re.MULTILINE)


class BundleError(ValueError):
    """A source file is written in a way that cannot be bundled."""


def bundle_name(source: str) -> str:
    stem, suffix = posixpath.splitext(source)
    return f"{stem}.bundle{suffix}"


def source_name(name: str) -> str:
    """The file that a bundle starts from. Any other name is returned as it is."""
    bundle = _BUNDLE.fullmatch(name)
    return bundle["stem"] + bundle["suffix"] if bundle else name


def bundle(folder: Path, source: str) -> str:
    if source.endswith(".css"):
        return _styles(folder, source)
    library = sorted(path.relative_to(folder).as_posix() for path in folder.glob("js/lib/*.js"))
    shared = modules_of(folder, *library)
    if source == LINKER:
        linker = _without_comments(_read(folder, LINKER))
        return linker + "".join(_definition(folder, name) for name in shared)
    linker = posixpath.relpath(bundle_name(LINKER), posixpath.dirname(source))
    own = [name for name in modules_of(folder, source) if name not in shared]
    return (
        f'import {{ define, link }} from "./{linker}";\n'
        + "".join(_definition(folder, name) for name in own)
        + f'await link("{source}");\n'
    )


def modules_of(folder: Path, *scripts: str) -> list[str]:
    """The scripts and all that they import at once, which leaves out any `import()`."""
    found: list[str] = []

    def visit(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise BundleError(f"These import each other: {' > '.join((*importers, name))}")
        if name not in found:
            for line in _IMPORT.finditer(_read(folder, name)):
                visit(_resolve(name, line["path"]), (*importers, name))
            found.append(name)

    for script in scripts:
        visit(script, ())
    return found


def _definition(folder: Path, name: str) -> str:
    text = _without_comments(_read(folder, name))
    exports = [declaration["name"] for declaration in _DECLARATION.finditer(text)]
    text, has_default = _DEFAULT.subn("const $default = ", _DECLARATION.sub(r"\1\2", text))
    if has_default:
        exports.append("default: $default")
    text = _IMPORT.sub(lambda line: _linking(line["names"], _resolve(name, line["path"])), text)
    if left := _UNTRANSLATED.search(text):
        raise BundleError(
            f"{name} has `{left[0]}`. Import by a relative path, and put `export` before "
            "a function, a class or a single const."
        )
    text = _LATER_IMPORT.sub("$import(", text).replace("import.meta", "$meta")
    # The outer brackets tell the browser that the function will run, so it is parsed only once.
    head = f'define("{name}", (async function ($meta, $import, $link) {{\n'
    return f"{head}{text}return {{ {', '.join(exports)} }};\n}}));\n"


def _linking(names: str | None, module: str) -> str:
    linked = f'await $link("{module}");'
    if names is None:
        return linked
    if names.startswith("{"):
        return f"const {names.replace(' as ', ': ')} = {linked}"
    if names.startswith("* as "):
        return f"const {names.removeprefix('* as ')} = {linked}"
    first, _, others = names.partition(", {")
    return _linking(f"{{ default as {first},{others or ' }'}", module)


def _without_comments(text: str) -> str:
    """Drops the comments that have lines of their own, which is most of them."""
    # In a string of several lines, what looks like a comment may be text.
    has_long_string = any(line.count("`") % 2 for line in text.splitlines())
    return text if has_long_string else _COMMENT_LINES.sub("", text)


def _styles(folder: Path, name: str) -> str:
    """Only a sheet in the same folder is taken in, so that its relative addresses still hold."""
    text = _COMMENT_LINES.sub("", _read(folder, name))
    return _STYLE_IMPORT.sub(lambda line: _styles(folder, _resolve(name, line["path"])), text)


def _resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))


def _read(folder: Path, name: str) -> str:
    return (folder / name).read_text(encoding="utf-8")
