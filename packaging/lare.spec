# PyInstaller's recipe for Linux, Windows and macOS. It freezes the installed lare_desktop.
import os
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import (
    collect_data_files,
    collect_dynamic_libs,
    collect_submodules,
    copy_metadata,
)

HERE = Path(SPECPATH)


def link_copies(binaries):
    """conda has one large library under several names, and each would become a copy."""
    first = {}
    for name, source, kind in sorted(binaries, key=lambda entry: (entry[0].count("/"), entry)):
        original = first.setdefault(os.path.realpath(source), name)
        if original == name:
            yield name, source, kind
        else:
            yield name, os.path.relpath(original, Path(name).parent), "SYMLINK"


def render_icon():
    """PyInstaller turns a PNG into each system's own format."""
    from PySide6.QtGui import QImage

    icon = os.path.join(workpath, "lare.png")
    QImage(str(HERE.parent / "resources" / "icons" / "lare.svg")).save(icon)
    return icon


analysis = Analysis(
    [str(HERE / "launcher.py")],
    hiddenimports=[
        *collect_submodules("lare_desktop"),
        *collect_submodules("imagecodecs"),
        *collect_submodules("onnxscript"),
        *collect_submodules("torch.onnx"),
        *collect_submodules("shellingham"),
        "onnx",
        "rapidocr",
        "sqlite_vec",
    ],
    datas=[
        *collect_data_files("lare_desktop"),
        *collect_data_files("tzdata"),
        *collect_data_files("open_clip"),
        *collect_data_files("rapidocr", includes=["models/PP-OCRv6_*.onnx"]),
        *copy_metadata("lare-desktop", recursive=True),
    ],
    binaries=[
        *collect_dynamic_libs("sqlite_vec", search_patterns=["vec0.*"]),
        *collect_dynamic_libs("torchvision", search_patterns=["*.so", "*.pyd"]),
    ],
    excludes=["matplotlib", "readline", "tkinter", "torch.testing._internal.opinfo", "transformers"],
    module_collection_mode={"open_clip": "pyz+py", "onnxscript": "pyz+py"},  # both read their source
)
# direct_url.json records the folder that a package was installed from.
analysis.datas = [entry for entry in analysis.datas if not entry[0].endswith("direct_url.json")]
if sys.platform == "linux":
    analysis.exclude_system_libraries()  # the package depends on them instead
    # torch asks for OpenBLAS by three names, of which ldd reports only one.
    names = ("libblas.so.3", "libcblas.so.3", "liblapack.so.3")
    blas = {(name, os.path.join(sys.prefix, "lib", name), "BINARY") for name in names}
    analysis.binaries = list(link_copies({*analysis.binaries, *blas}))

# On Windows a program has either a console or none, so the window gets a program of its own.
consoles = {"lare": sys.platform != "darwin"}
if sys.platform == "win32":
    consoles["lare-window"] = False
icon = None if sys.platform == "linux" else render_icon()
modules = PYZ(analysis.pure)
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="lare", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="LARE.app",
        icon=icon,
        bundle_identifier="app.lare.desktop",
        version=version("lare-desktop"),
    )
