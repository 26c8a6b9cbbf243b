"""Uses an installed `lare` as a person would: `python packaging/check_install.py PATH/TO/lare`.

It downloads the default model if that is missing. Everything else goes in a temporary folder.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import numpy as np
import pillow_heif
import pillow_jxl  # noqa: F401 (lets Pillow write JPEG XL)
import platformdirs
from PIL import ExifTags, Image

SAMPLES = Path(__file__).resolve().parent.parent / "resources" / "samples.npz"
PHOTOS = {"an astronaut": "a.jpg", "a cup of coffee": "b.heic", "a cat": "c.jxl"}
KYOTO = {1: "N", 2: (35, 0, 42), 3: "E", 4: (135, 46, 5)}
PATIENCE_SECONDS = 300
OFFSCREEN_REMARK = "This plugin does not support"


def write_photos(folder):
    pillow_heif.register_heif_opener()
    exif = Image.Exif()
    exif[ExifTags.IFD.GPSInfo] = KYOTO
    folder.mkdir()
    for name, pixels in zip(PHOTOS.values(), np.load(SAMPLES)["images"], strict=True):
        Image.fromarray(pixels).save(folder / name, exif=exif.tobytes())


def ask(lare, *arguments):
    output = subprocess.check_output([lare, *arguments, "--json"])
    return json.loads(output.splitlines()[0])


def best(lare, *arguments):
    return Path(ask(lare, "search", "--all", *arguments)["results"][0]["path"]).name


def expect(what, found, wanted):
    if found != wanted:
        sys.exit(f"FAILED {what}: {found!r}, not {wanted!r}")
    print(f"ok  {what}", flush=True)


def check_commands(lare):
    subprocess.run([lare, "--version"], check=True)
    subprocess.run([lare, "models", "download"], check=True)
    expect("index", ask(lare, "index", "photos")["encoded"], len(PHOTOS))
    for query, name in PHOTOS.items():
        expect(f"search for {query}", best(lare, query), name)
    expect("search by example", best(lare, "--like", "photos/b.heic"), "b.heic")
    expect("place", ask(lare, "show", "photos/a.jpg")["place"], "Kyoto, Japan")
    expect("doctor", subprocess.run([lare, "doctor"]).returncode, 0)


def check_window(lare):
    """The window starts the indexer only once its views have loaded."""
    ask(lare, "--library", "second", "status")
    with tempfile.TemporaryFile("w+") as complaints:
        window = subprocess.Popen([lare, "--library", "second", "photos"], stderr=complaints)
        deadline, indexed = time.monotonic() + PATIENCE_SECONDS, 0
        try:
            while indexed < len(PHOTOS) and window.poll() is None and time.monotonic() < deadline:
                time.sleep(2)
                indexed = ask(lare, "--library", "second", "status")["indexed"]
        finally:
            window.terminate()
            window.wait()
        complaints.seek(0)
        warnings = [line for line in complaints if not line.startswith(OFFSCREEN_REMARK)]
    expect("the window opens without a warning", warnings, [])
    expect("the window indexes", indexed, len(PHOTOS))


def main():
    lare = Path(sys.argv[1]).absolute()
    models = platformdirs.user_data_path("lare", appauthor=False) / "models"
    os.environ.setdefault("LARE_MODELS", str(models))
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, chdir(scratch):
        os.environ["LARE_LIBRARY"] = "first"
        for kind in ("DATA_HOME", "CONFIG_HOME", "CACHE_HOME", "RUNTIME_DIR"):
            os.environ[f"XDG_{kind}"] = scratch
        write_photos(Path("photos"))
        check_commands(lare)
        check_window(lare)


if __name__ == "__main__":
    main()
