"""Fetching and loading the transformers models that build a Dense-Set."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from lare_desktop.core.errors import ModelError, UsageError, first_line
from lare_desktop.core.paths import models_folder

_NEEDED_ENDINGS = (".json", ".txt", ".model", ".safetensors")


def model_folder(source: str, announce: Callable[[str], None]) -> Path:
    """The folder of a model given as a folder or a hub name. Only a first use goes online."""
    if Path(source).is_dir():
        return Path(source).resolve()

    from huggingface_hub.errors import HFValidationError
    from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

    from lare_desktop.models.install.download import download, list_files

    try:
        validate_repo_id(source)
    except HFValidationError:
        raise UsageError(f"{source} is neither a folder nor a Hugging Face model name.") from None
    folder = models_folder() / "dense-set" / source.replace("/", "--")
    if not folder.is_dir():
        announce(f"Downloading {source} to {folder}")
        # The final name appears only once every file is there; a cut-off download resumes.
        partial = folder.with_name(folder.name + ".partial")
        needed = [name for name in list_files(source) if name.endswith(_NEEDED_ENDINGS)]
        try:
            partial.mkdir(parents=True, exist_ok=True)
            download(source, "main", dict.fromkeys(needed), partial, lambda _: None)
            partial.rename(folder)
        except OSError as error:
            raise ModelError(f"Cannot keep {source} in {folder}: {error}") from error
    return folder


def load(folder: Path, model_class: str, device: str, *, half: bool = False) -> tuple[Any, Any]:
    """A model of that transformers class, with all of its weights, and its processor."""
    import torch
    import transformers

    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        processor = transformers.AutoProcessor.from_pretrained(folder, local_files_only=True)  # type: ignore[no-untyped-call]
        model, loading = getattr(transformers, model_class).from_pretrained(
            folder,
            local_files_only=True,
            output_loading_info=True,
            dtype=torch.float16 if half else torch.float32,
        )
        model = model.to(device).eval()
    except Exception as error:
        raise ModelError(f"Cannot load the model in {folder}: {first_line(error)}") from error
    # transformers fills missing weights with random numbers and only logs it.
    if missing := loading["missing_keys"]:
        raise ModelError(
            f"The model in {folder} lacks {len(missing)} of its weights, such as {min(missing)}. "
            "Download it again."
        )
    return model, processor
