"""Boxes, in fractions of the upright photo."""

from typing import NamedTuple


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2

    def contains(self, x: float, y: float) -> bool:
        return self.x0 <= x <= self.x1 and self.y0 <= y <= self.y1

    def iou(self, other: "Box") -> float:
        width = min(self.x1, other.x1) - max(self.x0, other.x0)
        height = min(self.y1, other.y1) - max(self.y0, other.y0)
        shared = max(width, 0.0) * max(height, 0.0)
        return shared / (self.area + other.area - shared) if shared else 0.0

    def within(self, frame: "Box") -> "Box":
        """Reads this box as fractions of `frame`, and returns it in the frame's own coordinates."""
        return Box(
            frame.x0 + self.x0 * frame.width,
            frame.y0 + self.y0 * frame.height,
            frame.x0 + self.x1 * frame.width,
            frame.y0 + self.y1 * frame.height,
        )

    @staticmethod
    def around(x: float, y: float, width: float, height: float) -> "Box":
        """A box of that size, as near to centred on the point as fits inside the photo."""
        width, height = min(width, 1.0), min(height, 1.0)
        x0 = min(max(x - width / 2, 0.0), 1.0 - width)
        y0 = min(max(y - height / 2, 0.0), 1.0 - height)
        return Box(x0, y0, min(x0 + width, 1.0), min(y0 + height, 1.0))


WHOLE = Box(0.0, 0.0, 1.0, 1.0)
