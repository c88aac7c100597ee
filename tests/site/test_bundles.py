import re

import pytest
from django.conf import settings

from pages.bundles import LINKER, BundleError, bundle, modules_of

STATIC = settings.ASSETS_DIR / "static"


@pytest.fixture
def folder_with(tmp_path):
    def write(**files):
        (tmp_path / "js").mkdir()
        for name, text in files.items():
            (tmp_path / f"js/{name}.js").write_text(text)
        return tmp_path

    return write


def defined(text):
    return re.findall(r'^define\("(.+?)"', text, re.MULTILINE)


def test_a_scripts_imports_are_followed_to_the_end_and_lazy_ones_left_alone():
    names = defined(bundle(STATIC, LINKER) + bundle(STATIC, "js/room/main.js"))
    assert {"js/room/table.js", "js/check/sha256.js", "js/lib/storage.js"} <= set(names)
    assert len(set(names)) == len(names)
    assert "js/games/holdem.js" not in names
    assert "js/room/side.js" in modules_of(STATIC, "js/replay/main.js")


def test_every_script_and_style_sheet_can_be_bundled():
    scripts = {path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.js")} - {LINKER}
    bundled = set(defined(bundle(STATIC, LINKER)))
    for name in sorted(scripts):
        if name not in bundled:
            bundled.update(defined(bundle(STATIC, name)))
    assert bundled == scripts
    for path in STATIC.glob("css/*.css"):
        assert "@import" not in bundle(STATIC, f"css/{path.name}")
    assert ".side-tabs" in bundle(STATIC, "css/table.css")


@pytest.mark.parametrize(
    ("line", "translation"),
    [
        ('import "./b.js";', 'await $link("js/b.js");'),
        ('import {\n  x,\n  y as z,\n} from "./b.js";', "const {\n  x,\n  y: z,\n} = await"),
        ('import * as b from "./b.js";', "const b = await"),
        ('import b from "./b.js";', "const { default: b, } = await"),
        ('import b, { x as y } from "./b.js";', "const { default: b, x: y } = await"),
        ("export default 1;\nexport function* f() {}", "return { f, default: $default };"),
        ("import(`./${b}.js`);\nimport(url);", "$import(`./${b}.js`);\nimport(url);"),
        ("/** Gone. */\n/** @type {B} */ (b).c();\n/* Gone. */", "{\n/** @type {B} */ (b).c();\nr"),
        ("const text = `\n// Kept.\n`;", "`\n// Kept.\n`"),
    ],
)
def test_a_module_becomes_a_function(folder_with, line, translation):
    assert translation in bundle(folder_with(a=f"{line}\n", b=""), "js/a.js")


@pytest.mark.parametrize(
    "line",
    ["export let x;", "export { x };", "export const { x } = y;", 'import x from "package";'],
)
def test_a_form_that_would_change_its_meaning_is_refused(folder_with, line):
    with pytest.raises(BundleError, match=re.escape(f"js/a.js has `{line}`")):
        bundle(folder_with(a=line), "js/a.js")


def test_a_circle_of_imports_is_refused(folder_with):
    with pytest.raises(BundleError, match=r"js/a\.js > js/b\.js > js/a\.js"):
        bundle(folder_with(a='import "./b.js";', b='import "./a.js";'), "js/a.js")


@pytest.mark.parametrize(
    ("path", "debug", "is_bundled"),
    [
        ("/", False, True),
        ("/", True, False),
        ("/device", False, False),
        ("/device/table", False, False),
        ("/campfire", False, False),
    ],
)
def test_a_page_never_mixes_bundles_with_source_files(client, settings, path, debug, is_bundled):
    settings.DEBUG = debug
    scripts = re.findall(r'"/static/\w+/(js/[^"]+)"', client.get(path).text)
    assert {".bundle." in name for name in scripts} == {is_bundled}
