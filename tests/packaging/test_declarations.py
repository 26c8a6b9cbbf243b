"""What the packaging declares must stay in step with the code."""

import ast
import configparser
import re
import shlex
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import typer.main
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from lare_desktop.cli.main import app
from lare_desktop.core.errors import LareError
from lare_desktop.gui.desktop import system_libraries

CHECKOUT = Path(__file__).parents[2]
LINUX = CHECKOUT / "packaging" / "linux"
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
DECLARED = {
    canonicalize_name(Requirement(line).name)
    for line in PROJECT["dependencies"] + PROJECT["optional-dependencies"]["eval"]
}


def imported_distributions():
    modules = set()
    for file in (CHECKOUT / "lare_desktop").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    packages = {module.split(".")[0] for module in modules}
    owners = packages_distributions()
    return {
        canonicalize_name(owners[package][0])
        for package in packages - sys.stdlib_module_names - {"lare_desktop"}
    }


def test_dependencies_are_what_the_code_imports():
    used_without_import = {"onnx", "onnxscript", "rapidocr", "socksio", "sqlite-vec", "tzdata"}
    part_of_pyside = {"shiboken6"}
    assert (imported_distributions() | used_without_import) - part_of_pyside == DECLARED


def test_every_dependency_has_its_licence_listed():
    words = re.findall(r"[\w-]+", (CHECKOUT / "docs" / "licences.md").read_text("utf-8"))
    assert DECLARED - set(map(canonicalize_name, words)) == set()


@pytest.mark.skipif(sys.platform != "linux", reason="about Linux desktops")
@pytest.mark.parametrize("platform", ["xcb", "wayland"])
def test_setup_installs_every_package_that_the_window_asks_for(platform, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    monkeypatch.setattr(system_libraries, "_loads", lambda _: False)
    with pytest.raises(LareError) as refusal:
        system_libraries.check_system_libraries()
    asked = re.search(r"apt install ([^`]+)`", str(refusal.value))[1].split()
    assert set(asked) - set((LINUX / "qt-packages.txt").read_text().split()) == set()


def test_the_service_runs_a_command_that_exists():
    unit = configparser.ConfigParser()
    unit.read(LINUX / "lare-watch.service")
    _, name, *options = shlex.split(unit["Service"]["ExecStart"])
    context = typer.main.get_command(app).commands[name].make_context(name, options)
    assert context.params["spare_battery"] is True
