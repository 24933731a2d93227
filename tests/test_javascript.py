"""Lints the project's JavaScript with Deno, which pip installs, so that a contributor needs no Node."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from deno import find_deno_bin

ROOT = Path(__file__).parents[1]
BEYOND_RECOMMENDED = "eqeqeq,no-eval,no-self-compare,no-sparse-arrays,no-throw-literal,no-undef"
# Deno knows only the globals that it has itself, and has no setting for more.
BROWSER_GLOBALS = {
    "AudioContext",
    "GainNode",
    "Image",
    "IntersectionObserver",
    "Option",
    "OscillatorNode",
    "Path2D",
    "cancelAnimationFrame",
    "devicePixelRatio",
    "document",
    "getComputedStyle",
    "getSelection",
    "history",
    "matchMedia",
    "opener",
    "requestAnimationFrame",
    "visualViewport",
}


def problems(scripts, cache):
    """Each as "file:line: rule: message"."""
    linted = subprocess.run(
        [find_deno_bin(), "lint", "--no-config", "--json", f"--rules-include={BEYOND_RECOMMENDED}", *scripts],
        env={**os.environ, "DENO_DIR": str(cache), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert linted.stdout, linted.stderr
    report = json.loads(linted.stdout)
    return [f"{error['file_path']}: unreadable: {error['message']}" for error in report["errors"]] + [
        f"{found['filename']}:{found['range']['start']['line']}: {found['code']}: {found['message']}"
        for found in report["diagnostics"]
        if found["message"].removesuffix(" is not defined") not in BROWSER_GLOBALS
    ]


def test_the_scripts_are_clean(tmp_path):
    scripts = list((ROOT / "bot").rglob("*.js"))
    assert scripts
    found = problems(scripts, tmp_path)
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("source", "rule"),
    [
        ("document.title = tilte;", "no-undef"),
        ("const spare = new Path2D();", "no-unused-vars"),
        ('import { spare } from "./other.js";', "no-unused-vars"),
        ("export const same = (a, b) => a == b;", "eqeqeq"),
        ("const = 1;", "unreadable"),
    ],
)
def test_a_planted_fault_is_found(tmp_path, source, rule):
    script = tmp_path / "planted.js"
    script.write_text(source)
    (found,) = problems([script], tmp_path)
    assert f": {rule}: " in found
