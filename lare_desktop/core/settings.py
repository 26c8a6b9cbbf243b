"""What a library remembers of its user's choices."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    model: str
    method: str
    device: str = "auto"
    exclusions: tuple[str, ...] = ()  # shell patterns of files and folders to leave out
    pause_on_battery: bool = True  # obeyed by indexers started with `obey_battery`
    paused: bool = False
