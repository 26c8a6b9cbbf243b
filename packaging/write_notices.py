"""Writes the licence notices of the environment that it runs in: `write_notices.py FILE`."""

import json
import re
import sys
from importlib import metadata
from pathlib import Path

LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
HERE = Path(__file__).parent


def conda_packages():
    for file in sorted(Path(sys.prefix, "conda-meta").glob("*.json")):
        record = json.loads(file.read_bytes())
        title = f"{record['name']} {record['version']}, conda-forge build {record['build']}"
        texts = Path(record["extracted_package_dir"], "info", "licenses").rglob("*")
        yield f"{title} ({record.get('license', 'see its text')})", sorted(texts)


def python_packages():
    for package in sorted(metadata.distributions(), key=lambda it: it.name.lower()):
        if (package.read_text("INSTALLER") or "").strip() != "pip":
            continue
        fields = package.metadata
        licence = fields.get("License-Expression") or fields.get("License") or "see its text"
        texts = [
            Path(file.locate())
            for file in package.files
            if LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc")
        ]
        yield f"{package.name} {package.version} ({licence.splitlines()[0][:80]})", texts


def notices():
    packages = [*python_packages(), *conda_packages()]
    yield (HERE / "notices-preface.txt").read_bytes()
    yield "\n".join(title for title, _ in packages).encode()
    # Qt's wheels carry no licence text.
    for title, files in [("GNU licences", sorted((HERE / "licences").iterdir())), *packages]:
        yield f"{'=' * 80}\n{title}\n{'=' * 80}".encode()
        yield from (file.read_bytes() for file in files if file.is_file())


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(b"\n\n".join(notices()))
