#!/usr/bin/env bash
# Installs this checkout into .venv. `./setup.sh dev` adds what the tests and linters need.
# On Debian and Ubuntu it first installs any missing system package, through sudo.
set -euo pipefail
cd "$(dirname "$0")"
python=${PYTHON:-python3}

if command -v apt-get >/dev/null; then
    mapfile -t packages <packaging/linux/qt-packages.txt
    "$python" -c 'import ensurepip' 2>/dev/null || packages+=(python3-venv)
    # A dry run, which unlike dpkg knows that a renamed package provides its old name.
    if ! plan=$(apt-get install --simulate --no-upgrade "${packages[@]}" 2>&1) ||
        grep -q '^Inst ' <<<"$plan"; then
        echo "Installing the system packages that Python and Qt need." >&2
        as_root=()
        ((EUID == 0)) || as_root=(sudo)
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" apt-get install -qy --no-install-recommends --no-upgrade "${packages[@]}"
    fi
fi

[[ -x .venv/bin/pip ]] || "$python" -m venv .venv
echo "Installing into $PWD/.venv. The first time takes a few minutes." >&2
.venv/bin/python -m pip install --quiet --editable ".${1:+[$1]}"
