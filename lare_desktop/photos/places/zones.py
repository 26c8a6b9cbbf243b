"""Time zones by position. Their outlines also tell the two sides of a border apart."""

from datetime import datetime
from zoneinfo import ZoneInfo


def zones_at(latitude: float, longitude: float) -> list[str]:
    """More than one where two states, or two customs, claim the place."""
    from tzfpy import get_tzs

    return get_tzs(longitude, latitude)


def local_time(moment: datetime, position: tuple[float, float] | None) -> datetime:
    """What a clock there showed at a moment that has a zone. With no position, this computer's."""
    zones = zones_at(*position) if position else []
    return moment.astimezone(ZoneInfo(zones[0]) if zones else None).replace(tzinfo=None)
