"""Being a good guest on a laptop that is in use."""

import os
import sys
from contextlib import suppress

import psutil

NICENESS = 10


def lower_priority() -> None:
    """Call it before starting threads: on Linux, each inherits the priority that it starts with."""
    process = psutil.Process()
    with suppress(psutil.Error, OSError):
        if sys.platform == "win32":
            process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            os.setpriority(os.PRIO_PROCESS, 0, max(process.nice(), NICENESS))
        if sys.platform == "linux":
            process.ionice(psutil.IOPRIO_CLASS_BE, 7)


def on_battery() -> bool:
    try:
        battery = psutil.sensors_battery()
    except OSError:  # a container may have no /sys/class/power_supply
        return False
    return battery is not None and battery.power_plugged is False
