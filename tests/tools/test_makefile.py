"""The Makefile and its scripts, on a pretend machine whose PATH holds only what each test puts there."""

import shutil
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TOKEN = "123456:SECRET"
# One script plays both the system's Python and the copy of it in .venv.
PYTHON = """
case "$*" in
    "-m venv .venv") mkdir -p .venv/bin; cp "$0" .venv/bin/python; cp ../bin/bot .venv/bin/shithead ;;
    "-m pip install"*) echo "pip $*" ;;
    *needs_private_redis.py) [ -z "$REDIS_URL" ] ;;
esac
"""


class Machine:
    def __init__(self, directory):
        self.bin, self.checkout = directory / "bin", directory / "checkout"
        self.bin.mkdir()
        shutil.copytree(ROOT / "tools", self.checkout / "tools")
        for name in "Makefile", "pyproject.toml", "requirements.txt", "requirements-dev.txt":
            shutil.copy(ROOT / name, self.checkout)
        for name in "make", "sh", "cat", "cksum", "cp", "env", "mkdir", "sleep":
            (self.bin / name).symlink_to(shutil.which(name))
        self.has("python3", PYTHON)
        self.has("bot", 'echo "shithead $*"')
        self.has("id", "echo 0")

    def has(self, program, script=None):
        (self.bin / program).write_text(f"#!/bin/sh\n{script or f'echo ran {program} $*'}\n")
        (self.bin / program).chmod(0o755)

    def start(self, target, **environ):
        return subprocess.Popen(
            ["make", target],
            cwd=self.checkout,
            env={"PATH": str(self.bin), "BOT_TOKEN": TOKEN, **environ},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def make(self, target, succeeds=True, **environ):
        process = self.start(target, **environ)
        output = process.communicate()[0]
        assert (process.returncode == 0) == succeeds, output
        assert TOKEN not in output
        return output


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_packages_are_installed_again_only_when_the_requirements_change(machine):
    machine.has("valkey-server")
    assert "-r requirements.txt" in machine.make("run")
    assert machine.make("run") == "shithead run\n"
    (machine.checkout / "requirements.txt").write_text("newer==2\n")
    output = machine.make("run")
    assert "-r requirements.txt" in output
    assert "Making" not in output


def test_a_failed_install_is_tried_again(machine):
    machine.has("python3", PYTHON.replace('echo "pip $*"', '[ -z "$OFFLINE" ]'))
    assert "Could not install" in machine.make("run", succeeds=False, OFFLINE="1")
    assert "Installing" in machine.make("run")


@pytest.mark.parametrize(
    ("fails_on", "cause"), [("version_info", "3.11 or newer"), ("ensurepip", "venv module")]
)
def test_an_unfit_python_is_explained(machine, fails_on, cause):
    machine.has("python3", f'case "$*" in *{fails_on}*) exit 1 ;; esac')
    assert cause in machine.make("demo", succeeds=False)


@pytest.mark.parametrize("manager", ["apt-get", "dnf", "apk", "pacman", "brew"])
@pytest.mark.parametrize("user", [0, 1000])
def test_redis_is_announced_then_installed(machine, manager, user):
    machine.has(manager)
    machine.has("id", f"echo {user}")
    machine.has("sudo", 'echo ran sudo; exec "$@"')
    before, _, after = machine.make("run").partition("will now be installed")
    assert "ran " not in before
    assert any(line.startswith(f"ran {manager}") and " redis" in line for line in after.splitlines())
    assert ("ran sudo" in after) == (user != 0 and manager != "brew")


def test_redis_is_not_installed_for_someone_who_has_their_own(machine):
    machine.has("apt-get")
    assert "apt-get" not in machine.make("run", REDIS_URL="unix:///run/redis.sock")


def test_only_the_demo_goes_on_with_a_stand_in_for_redis(machine):
    machine.has("apt-get", "exit 100")
    assert machine.make("demo").endswith(".[demo]\nshithead demo\n")
    assert "Could not install redis" in machine.make("test", succeeds=False)


def test_sigterm_to_make_reaches_the_bot(machine):
    machine.has("bot", "trap 'echo finished; exit' TERM; echo ready; while sleep 0.05; do :; done")
    with machine.start("run") as make:
        assert "ready\n" in iter(make.stdout.readline, "")
        make.send_signal(signal.SIGTERM)
        assert "finished" in make.stdout.read()
