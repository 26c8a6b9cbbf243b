"""Runs a network of images in torch: on a GPU, or on the CPU where float32 is wanted."""

import logging
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from lare_desktop.core.arrays import Floats, Pixels

log = logging.getLogger(__name__)

Outputs = tuple[Floats, ...]  # one image's part of each tensor that the network returns

_LARGEST_BATCH = 16  # an image from each of the most worker threads that there can be
# torch sets up its GPU libraries anew for each thread that uses them, so only one does.
_GPU_THREAD = ThreadPoolExecutor(1, "gpu")


class _Request(NamedTuple):
    image: Pixels
    result: Future[Outputs]


class TorchRunner:
    """On a GPU, the images that threads hand in while one batch runs make up the next batch."""

    def __init__(self, network: nn.Module, device: str, *, half: bool) -> None:
        torch.set_num_threads(1)  # the callers' threads fill the cores
        self._network = network
        self._batch_size = _LARGEST_BATCH
        self._waiting: list[_Request] = []
        self._graphs: dict[int, tuple[torch.cuda.CUDAGraph, Tensor, list[Tensor]]] = {}
        try:
            self._move_to(device, torch.float16 if half else torch.float32)
        except RuntimeError as error:
            self._retreat(error, 1)

    def run(self, images: Sequence[Pixels]) -> list[Outputs]:
        if self._device == "cpu":
            return self._run(images)
        requests = [_Request(image, Future()) for image in images]
        self._waiting.extend(requests)
        _GPU_THREAD.submit(self._run_waiting)
        return [request.result.result() for request in requests]

    def _run_waiting(self) -> None:
        while batch := self._waiting[: self._batch_size]:
            try:
                self._run_batch(batch)
            except Exception as error:  # noqa: BLE001 (raised in the threads that wait)
                for request in batch:
                    request.result.set_exception(error)
                del self._waiting[: len(batch)]

    def _run_batch(self, batch: list[_Request]) -> None:
        try:
            results = self._run([request.image for request in batch])
        except RuntimeError as error:
            self._retreat(error, len(batch))
            return
        del self._waiting[: len(batch)]
        for request, result in zip(batch, results, strict=True):
            request.result.set_result(result)

    @torch.inference_mode()
    def _run(self, images: Sequence[Pixels]) -> list[Outputs]:
        batch = torch.from_numpy(np.stack(images)).to(self._device)
        results = self._replay(batch) if batch.is_cuda else self._network(batch)
        return list(zip(*(it.cpu().numpy() for it in results), strict=True))

    def _replay(self, batch: Tensor) -> list[Tensor]:
        """One call in place of hundreds, each of which would have to wait for the GIL."""
        size = 1 << (len(batch) - 1).bit_length()  # padded, so that few graphs are needed
        if size not in self._graphs:
            pixels, graph = batch.new_zeros(size, *batch.shape[1:]), torch.cuda.CUDAGraph()
            self._network(pixels)  # lets the libraries set up, which they may not while recording
            with torch.cuda.graph(graph, capture_error_mode="thread_local"):
                results = self._network(pixels)
            self._graphs[size] = graph, pixels, results
        graph, pixels, results = self._graphs[size]
        pixels[: len(batch)] = batch
        graph.replay()
        return [it[: len(batch)] for it in results]

    def _retreat(self, error: RuntimeError, batch_size: int) -> None:
        """When the GPU runs out of memory: smaller batches, then the CPU."""
        if "out of memory" not in str(error):  # Apple's GPUs raise no class of their own
            raise error
        self._graphs.clear()
        if batch_size > 1:
            self._batch_size = batch_size // 2
        else:
            self._move_to("cpu", torch.float32)
        log.warning("Out of GPU memory. Now %s, %d at a time", self.description, self._batch_size)

    def _move_to(self, device: str, precision: torch.dtype) -> None:
        self._network.to(device, precision)
        self._device = device
        self.description = f"{device}, {str(precision).removeprefix('torch.')}"
