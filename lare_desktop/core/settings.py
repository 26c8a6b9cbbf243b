"""What a library remembers of its user's choices."""

from dataclasses import dataclass

DEFAULT_MODEL = "siglip2-b16"
DEFAULT_METHOD = "lare"


@dataclass(frozen=True)
class Settings:
    model: str = DEFAULT_MODEL
    method: str = DEFAULT_METHOD
    device: str = "auto"
    exclusions: tuple[str, ...] = ()  # shell patterns of files and folders to leave out
    pause_on_battery: bool = True  # obeyed by indexers started with `obey_battery`
    paused: bool = False
    analysers_off: tuple[str, ...] = ()
