"""The check in `make lint` that holds the pages to Safari 15.0 and Chrome 90."""

import os
import subprocess

from tests.support.marks import missing
from tests.support.process import ROOT

MODULES = ROOT / ".venv/node/node_modules"
TOO_NEW = {
    "a.js": [
        "[1].at(-1);",
        "Object.hasOwn({}, 'a');",
        "Promise.resolve().catch(reportError);",
        "structuredClone({});",
        "document.body.showModal();",
        "crypto.randomUUID();",
        "document.body.inert = true;",
        "document.body.animate([{ scale: 2 }], 1);",
        "class A { static {} }",
        "/(?<=a)b/;",
    ],
    "a.css": [
        "a { width: 5cqw; }",
        "a { --tall: 100dvh; }",
        "a { container-type: size; }",
        "a { translate: 1px; }",
        "a { overflow-wrap: anywhere; }",
        "a { user-select: none; }",
        "a { color: color-mix(in srgb, red, blue); }",
        "a:has(b) { top: 0; }",
        "@layer base { a { top: 0; } }",
        "a { & b { top: 0; } }",
    ],
    "a.html": ["<dialog></dialog>"],
}


def test_each_feature_that_is_too_new_is_named_by_its_line(tmp_path):
    if not MODULES.exists():
        missing("no compatibility data: install npm")
    for name, lines in TOO_NEW.items():
        (tmp_path / name).write_text("\n".join(lines))
    checked = subprocess.run(
        ["node", ROOT / "tests/js/floor.js", *TOO_NEW],
        cwd=tmp_path,
        env=os.environ | {"NODE_PATH": str(MODULES)},
        capture_output=True,
        text=True,
        check=False,
    )
    expected = {f"{name}:{n + 1}:" for name, lines in TOO_NEW.items() for n in range(len(lines))}
    assert {line.split()[0] for line in checked.stdout.splitlines()} == expected
    assert checked.returncode == 1
