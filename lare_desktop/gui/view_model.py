"""The base of every object that QML binds to."""

from dataclasses import dataclass
from typing import Any, TypeVar, cast

from PySide6.QtCore import Property, QObject, QTimer, Signal

T = TypeVar("T")
Record = dict[str, Any]  # reaches QML as a plain object


@dataclass(frozen=True)
class _Shown:
    default: object


def shown(default: T) -> T:
    """Declares an attribute that QML can bind to. Assign to it; never change its value in place."""
    return cast(T, _Shown(default))


class ViewModel(QObject):
    """Turns each `shown` attribute into a Qt property with a `<name>Changed` signal.

    Mark as a Slot every method that a signal is connected to. Otherwise PySide gives the instance
    a meta-object of its own, whose address QML goes on trusting after the instance has gone.
    """

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name, value in list(vars(cls).items()):
            if isinstance(value, _Shown):
                signal = Signal(name=f"{name}Changed")
                setattr(cls, f"{name}Changed", signal)
                setattr(cls, name, _property(name, value.default, signal))

    def timer(self, milliseconds: int, action: object) -> QTimer:
        """A stopped single-shot timer that ends with this object."""
        timer = QTimer(self, singleShot=True, interval=milliseconds)
        timer.timeout.connect(action)
        return timer


def _property(name: str, default: object, signal: Signal) -> Property:
    stored = f"_shown_{name}"

    def read(owner: QObject) -> object:
        return getattr(owner, stored, default)

    def write(owner: QObject, value: object) -> None:
        if value != read(owner):
            setattr(owner, stored, value)
            getattr(owner, f"{name}Changed").emit()

    return Property(type(default), read, write, notify=signal)
