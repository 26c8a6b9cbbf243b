#!/usr/bin/env bash
# Freezes the checkout into OUT/lare, on any system: `packaging/freeze.sh OUT`.
# Run it inside the environment of environment.yml.
set -euo pipefail
out=$1
packaging=$(dirname "$0")
pip=(python -m pip install --quiet --no-compile --root-user-action=ignore)

# PyPI's NumPy, as everywhere else: conda's shares torch's OpenMP, whose idle threads spin.
"${pip[@]}" --force-reinstall --no-deps numpy
"${pip[@]}" "$packaging/.." "pyinstaller>=6.22"
# Where both have a library, torch needs conda's, which is the newer.
LD_LIBRARY_PATH="$CONDA_PREFIX/lib" pyinstaller --noconfirm --log-level WARN \
    --workpath "$out/work" --distpath "$out" "$packaging/lare.spec"
python "$packaging/write_notices.py" "$out/lare/NOTICES.txt"
