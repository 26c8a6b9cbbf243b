import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from safetensors.numpy import load_file, save_file

from lare_desktop.core.errors import Cancelled, ModelError, UsageError
from lare_desktop.models import install
from lare_desktop.models.catalogue import CONFIG_FILE, WEIGHTS_FILE, find_model, list_models
from tests.tiny_models import TINY_SIGLIP, write_model


@pytest.fixture(autouse=True)
def no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("LARE_MODELS", str(tmp_path / "models"))


@pytest.fixture
def source(tmp_path):
    return write_model(tmp_path / "source", TINY_SIGLIP)


@pytest.fixture
def hub(source, tmp_path, monkeypatch):
    """A stand-in for huggingface.co on this machine, which can break off or spoil the weights."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self._answer(0)

        def do_GET(self):
            start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            body = self._answer(start)
            if self.path.endswith(WEIGHTS_FILE):
                server.starts.append(start)
                body = server.mishap(body)
            self.wfile.write(body)

        def _answer(self, start):
            data = (source / self.path.rpartition("/")[2]).read_bytes()
            self.send_response(206 if start else 200)
            self.send_header("ETag", f'"{hashlib.sha256(data).hexdigest()}"')
            self.send_header("Content-Length", str(len(data) - start))
            self.end_headers()
            return data[start:]

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.starts, server.mishap = [], lambda body: body
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub-cache"))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server
        server.shutdown()


def test_a_download_that_is_cut_off_resumes(hub):
    hub.mishap = lambda body: body[: len(body) // 2]
    with pytest.raises(ModelError, match="resumes where it stopped"):
        install.install("siglip-b16", lambda _: None)
    assert not install.is_installed("siglip-b16")

    hub.mishap, steps = lambda body: body, []
    install.install("siglip-b16", lambda progress: steps.append(progress.step))
    assert hub.starts[0] == 0 < hub.starts[1]
    assert (steps[0], steps[-1]) == ("download", "prepare")
    install.verify("siglip-b16")

    install.remove("siglip-b16")
    assert not find_model("siglip-b16").folder.exists()


def test_weights_that_arrive_damaged_are_not_kept(hub):
    hub.mishap = lambda body: body[:-4] + b"oops"
    with pytest.raises(ModelError, match="damaged"):
        install.install("siglip-b16", lambda _: None)
    assert not list(find_model("siglip-b16").folder.glob("open_clip_model*"))


def test_a_download_can_be_cancelled(hub):
    cancel = threading.Event()
    with pytest.raises(Cancelled):
        install.install("siglip-b16", lambda _: cancel.set(), cancel)
    assert not install.is_installed("siglip-b16")


def test_a_folder_without_weights_is_refused(source):
    (source / WEIGHTS_FILE).unlink()
    with pytest.raises(ModelError, match=WEIGHTS_FILE):
        install.add_from_folder("mine", source, lambda _: None)


def test_missing_weights_are_never_left_random(source):
    weights = load_file(source / WEIGHTS_FILE)
    del weights["visual.trunk.blocks.1.mlp.fc1.weight"]
    save_file(weights, source / WEIGHTS_FILE)
    with pytest.raises(ModelError, match="incomplete"):
        install.add_from_folder("mine", source, lambda _: None)
    assert "mine" not in [model.id for model in list_models()]
    assert json.loads((source / CONFIG_FILE).read_text())  # the user's folder is as it was


def test_a_model_name_cannot_lead_out_of_the_models_folder(source):
    with pytest.raises(UsageError, match="cannot name a model"):
        install.add_from_folder("../mine", source, lambda _: None)
