#!/usr/bin/env bash
# Builds the sdist and, from it, the wheel. Then installs the wheel outside the checkout and uses it.
# Run it with the development environment's `python` on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

python -m build --quiet --outdir "$scratch/dist"
python -m venv --without-pip "$scratch/venv"
python -m pip --python "$scratch/venv/bin/python" install --quiet --no-deps "$scratch"/dist/*.whl

# Dependencies are borrowed, since torch is 5 GB. The checkout is not: a folder that a .pth file
# names has its own .pth files passed over.
site='import sysconfig; print(sysconfig.get_path("purelib"))'
python -c "$site" >"$("$scratch/venv/bin/python" -c "$site")/dependencies.pth"

python packaging/check_install.py "$scratch/venv/bin/lare"
