import os
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import requires
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]


def pulled_in(lines, extras=()):
    """Every package that these requirements install."""
    for wanted in map(Requirement, lines):
        if not wanted.marker or any(wanted.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            yield canonicalize_name(wanted.name)
            if wanted.name != "av":  # It isn't installed, so its requirements can't be read.
                yield from pulled_in(requires(wanted.name) or (), wanted.extras)


def test_a_plain_install_has_all_that_the_sandbox_needs_but_the_video_library():
    lines = [line for line in (ROOT / "requirements.txt").read_text().splitlines() if not line.startswith("#")]
    assert set(pulled_in(["simcord[preview]"])) - set(pulled_in(lines)) == {"av"}


def test_the_demo_runs_from_a_built_wheel_outside_the_checkout(tmp_path):
    source = shutil.copytree(
        ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "*.db*")
    )
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, source], check=True, capture_output=True
    )
    [wheel] = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    # An editable install would fill in whatever the wheel lacks, so the files are compared too.
    for package in ("bot", "cogs", "data", "rules"):
        wanted = {
            path.relative_to(ROOT)
            for kind in ("*.py", "*.sql", "*.js", "*.css")
            for path in (ROOT / package).rglob(kind)
        }
        assert [path for path in wanted if not (tmp_path / "site" / path).exists()] == []
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site"), "PYTHONIOENCODING": "ascii"}
    demo = subprocess.run(
        [sys.executable, "-m", "bot", "demo"], cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
    )
    assert "Thannik has rested" in demo.stdout
