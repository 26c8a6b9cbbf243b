"""Where the bundle starts."""

import os
import sys

from lare_desktop.cli.main import main


def restore_environment():
    """A program that we open a photo in must load the system's libraries, and not the bundle's."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if "LD_LIBRARY_PATH_ORIG" in os.environ:
            os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # our own children set it again
    for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):  # the bundle's qt.conf says the same
        os.environ.pop(name, None)


if __name__ == "__main__":
    restore_environment()
    main()
