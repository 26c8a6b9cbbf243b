"""ONNX Runtime, which runs the exported towers on the CPU."""

from typing import Any

from lare_desktop.models.catalogue import ModelSpec
from lare_desktop.models.prepared import damaged, prepared_folder


def open_session(model: ModelSpec, file: str, threads: int) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    options.add_session_config_entry("session.force_spinning_stop", "1")  # or it burns idle cores
    try:
        return onnxruntime.InferenceSession(
            prepared_folder(model) / file, options, providers=["CPUExecutionProvider"]
        )
    except Exception as error:  # the runtime's errors share no narrower base
        raise damaged(model) from error
