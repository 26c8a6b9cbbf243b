"""Being a good guest on a laptop that is in use."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import psutil

NICENESS = 10  # a tenth of the share of a program that is in use, yet never starved
_POWER_SUPPLIES = Path("/sys/class/power_supply")


def lower_priority() -> None:
    """Call it before starting threads: on Linux, each inherits the priority that it starts with."""
    process = psutil.Process()
    with suppress(psutil.Error, OSError):
        if sys.platform == "win32":
            process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            os.setpriority(os.PRIO_PROCESS, 0, max(process.nice(), NICENESS))
        if sys.platform == "linux":
            process.ionice(psutil.IOPRIO_CLASS_BE, 7)  # the lowest that cannot starve


def on_battery() -> bool:
    if sys.platform == "linux":  # there, psutil takes a wireless mouse's battery for the computer's
        return _is_discharging(_POWER_SUPPLIES)
    battery = psutil.sensors_battery()
    return battery is not None and battery.power_plugged is False


def _is_discharging(supplies: Path) -> bool:
    own = [it for it in supplies.glob("*") if _attribute(it, "scope") != "Device"]
    batteries = [it for it in own if _attribute(it, "type") in ("Battery", "UPS")]
    # A laptop that spares its battery lets it run down while plugged in.
    if any(_attribute(it, "online") not in ("", "0") for it in own if it not in batteries):
        return False
    return any(_attribute(it, "status") == "Discharging" for it in batteries)


def _attribute(supply: Path, name: str) -> str:
    try:
        return (supply / name).read_text(errors="replace").strip()
    except OSError:  # each kind of supply has only some of them
        return ""
