"""`run` and `.ci/run`, with shell scripts for the programs that they start."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="they are shell scripts")


def program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def started(project, script, *arguments):
    (project / script).parent.mkdir(exist_ok=True)
    shutil.copy(ROOT / script, project / script)
    environment = {"PATH": f"{project}:{os.environ['PATH']}"}
    return subprocess.run([project / script, *arguments], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(("has_them", "extras"), [("false", ".[demo]"), ("true", ".[demo,computers]")])
def test_run_updates_the_computers_packages_only_where_they_are_installed(tmp_path, has_them, extras):
    for name in ("pyproject.toml", "constraints.txt", ".venv/bin/pip"):
        program(tmp_path / name, "")
    program(tmp_path / ".venv/bin/python", f'case $3 in show) {has_them} ;; *) echo "$@" ;; esac')
    program(tmp_path / ".venv/bin/vislang", 'echo "$VISLANG_PROJECT"')
    ran = started(tmp_path, "run", "demo")
    assert ran.stderr.split()[-1] == extras
    assert Path(ran.stdout.strip()).samefile(tmp_path)


@pytest.mark.parametrize(
    ("fetch", "tests", "code", "said", "warnings"),
    [
        (0, 0, 0, "required: 1\n", 0),
        (3, 0, 0, "required: \n", 2),
        (3, 5, 5, "required: \n", 2),
        (1, 0, 1, "", 0),
    ],
)
def test_ci_requires_the_model_unless_the_hub_refuses(tmp_path, fetch, tests, code, said, warnings):
    program(tmp_path / "chromium", "")
    program(
        tmp_path / "run",
        f'[ "$*" = "test --all" ] || exit {fetch}; echo "required: $VISLANG_REQUIRE_MODEL"; exit {tests}',
    )
    ran = started(tmp_path, ".ci/run")
    assert (ran.returncode, ran.stdout, ran.stderr.count("WARNING")) == (code, said, warnings)
