import os
import re
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
from pathlib import Path

import pytest

from benchmarks.installation import Installation

ROOT = Path(__file__).parents[2]


def run(*arguments, cwd):
    subprocess.run(list(map(str, arguments)), cwd=cwd, check=True, capture_output=True)


@pytest.fixture
def checkout(tmp_path):
    """A repository of the files as they are now, committed or not."""
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("this is not a git checkout")
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).splitlines():
        if (ROOT / name).exists():
            (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, tmp_path / "source" / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *step, cwd=tmp_path / "source")
    return tmp_path / "source"


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_lexmap_runs_the_demo_outside_the_checkout(route, checkout, tmp_path):
    package = f"git+{checkout.as_uri()}"
    if route == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, cwd=checkout)
        [package] = tmp_path.glob("*.whl")
    python = tmp_path / "env/bin/python"
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=tmp_path)
    # This environment lends its dependencies. Its own .pth files, and so the checkout, stay out.
    [packages] = tmp_path.glob("env/lib/*/site-packages")
    (packages / "lent.pth").write_text(sysconfig.get_path("purelib") + os.linesep)
    options = "--no-deps", "--no-build-isolation", "--ignore-installed"
    run(python, "-m", "pip", "install", *options, package, cwd=tmp_path)
    shutil.rmtree(checkout)

    with Installation(tmp_path, python.with_name("lexmap")).serving("demo") as server:
        page = urllib.request.urlopen(server.address).read().decode()
        assert "Sample data" in page
        for asset in ["/static/js/judge/main.js", *re.findall(r'"(/static/[^"]+)', page)]:
            assert urllib.request.urlopen(server.address + asset).status == 200
