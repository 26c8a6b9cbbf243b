import sys

import pytest

from lare_desktop.indexing import machine

MOUSE = {"type": "Battery", "scope": "Device", "status": "Discharging"}
BATTERY = {"type": "Battery", "status": "Discharging"}


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the system itself is asked")
@pytest.mark.parametrize(
    ("supplies", "on_battery"),
    [
        ({}, False),
        ({"hidpp_battery_0": MOUSE}, False),
        ({"BAT0": BATTERY, "hidpp_battery_0": MOUSE | {"online": "1"}}, True),
        ({"BAT0": BATTERY | {"status": "Not charging"}, "hidpp_battery_0": MOUSE}, False),
        ({"BAT0": BATTERY | {"status": "Unknown"}, "BAT1": BATTERY}, True),
        ({"BAT0": BATTERY, "AC": {"type": "Mains", "online": "0"}}, True),
        ({"BAT0": BATTERY, "ucsi-source-psy-1": {"type": "USB", "online": "1"}}, False),
    ],
)
def test_only_the_computers_own_battery_counts(tmp_path, monkeypatch, supplies, on_battery):
    for name, attributes in supplies.items():
        (tmp_path / name).mkdir()
        for attribute, text in attributes.items():
            (tmp_path / name / attribute).write_text(f"{text}\n")
    monkeypatch.setattr(machine, "_POWER_SUPPLIES", tmp_path)
    assert machine.on_battery() is on_battery
