"""A profile, which says how photos are encoded, and what it makes of one."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from lare_desktop.core.arrays import Floats
from lare_desktop.core.geometry import Box


@dataclass(frozen=True)
class Profile:
    """A model and a method, pinned down. Vectors are comparable only within one profile."""

    model: str
    method: str
    dimensions: int
    # The recipe and the calibration. A library keeps its own copy, so that its vectors stay
    # readable whatever later releases ship.
    definition: bytes

    @cached_property
    def fingerprint(self) -> str:
        name = f"{self.model}\n{self.method}\n".encode()
        return hashlib.sha256(name + self.definition).hexdigest()[:16]


@dataclass(frozen=True)
class PhotoVectors:
    whole: Floats  # unit length
    regions: bytes  # packed by method.codec
    crops: tuple[Box, ...]  # the windows that stage two encodes, or has encoded
    refined: bool  # False while stage two is still to come
