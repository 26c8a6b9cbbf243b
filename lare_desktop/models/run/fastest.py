"""Picks the fastest way of running a network that this machine gets right."""

from collections.abc import Callable
from typing import TypeVar

from lare_desktop.core.errors import ModelError
from lare_desktop.models import prepared
from lare_desktop.models.catalogue import ModelSpec

_Network = TypeVar("_Network")


def load_fastest(
    model: ModelSpec,
    device: str,
    in_int8: Callable[[ModelSpec], _Network],
    in_torch: Callable[[ModelSpec, str, bool], _Network],
    is_right: Callable[[_Network], bool],
    *,
    exact: bool = False,
) -> _Network:
    """int8 on a CPU or half precision on a GPU, and then float32, which `exact` goes straight to.

    `in_torch` is given the device, and whether to use half precision.
    """
    prepared.read_facts(model)  # a model that is not installed must not be called damaged
    for fast in (False,) if exact else (True, False):
        network = in_int8(model) if fast and device == "cpu" else in_torch(model, device, fast)
        if is_right(network):
            return network
    raise ModelError(f"{model.id} gives wrong results on the {device} device. Run `lare doctor`.")
