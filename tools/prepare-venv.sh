#!/bin/sh
# Usage: prepare-venv.sh run|demo|dev
# Makes .venv if need be, and installs into it whenever the requirements have changed.
set -eu

fail() {
    echo "$1" >&2
    exit 1
}

is_new_enough() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
    for python in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python}; do
        if is_new_enough "$python"; then return; fi
    done
    fail "Python 3.11 or newer is needed. Install it, or name it: make PYTHON=/path/to/python3"
}

make_venv() {
    find_python
    "$python" -c 'import ensurepip, venv' 2>/dev/null ||
        fail "$python lacks the venv module. On Debian and Ubuntu: sudo apt install python3-venv"
    echo "Making a virtual environment in .venv"
    "$python" -m venv .venv || fail "Could not make .venv. If it exists, delete it and try again."
}

stamp=.venv/installed-$1
# The path counts too, since a virtual environment that was moved points at its old home.
wanted=$({ pwd -P; cat pyproject.toml requirements.txt requirements-dev.txt; } | cksum)
if [ -x .venv/bin/python ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then exit 0; fi

.venv/bin/python -m pip --version >/dev/null 2>&1 || make_venv
is_new_enough .venv/bin/python || fail ".venv has a Python older than 3.11. Delete it and try again."

case $1 in
    run) set -- -r requirements.txt -e . ;;
    demo) set -- -c requirements-dev.txt -e '.[demo]' ;;
    dev) set -- -r requirements-dev.txt -e '.[dev]' ;;
esac
echo "Installing Python packages into .venv"
.venv/bin/python -m pip install --quiet --disable-pip-version-check "$@" ||
    fail "Could not install the Python packages: see pip's message above."
echo "$wanted" >"$stamp"
