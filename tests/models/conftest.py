"""A stand-in for huggingface.co, on this machine."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


def git_hash(data):
    return hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()


class _Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self._answer(0)

    def do_GET(self):
        if self.path.startswith("/api/models/"):
            names = [{"rfilename": it} for it in self.server.files]
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"id": "some/model", "siblings": names}).encode())
            return
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
        body = self._answer(start)
        self.server.fetched.append((self.path, start))
        self.wfile.write(self.server.mishap(self.path, body))

    def _answer(self, start):
        data = self.server.files[self.path.rpartition("/")[2]]
        is_large = self.path.endswith(".safetensors")
        self.send_response(206 if start else 200)
        self.send_header("ETag", hashlib.sha256(data).hexdigest() if is_large else git_hash(data))
        self.send_header("Content-Length", str(len(data) - start))
        self.end_headers()
        return data[start:]

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Serves `files` to child processes, through a `mishap` that can cut or spoil each."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Hub) as server:
        server.files, server.fetched, server.mishap = {}, [], lambda _, body: body
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("LARE_MODELS", str(tmp_path / "models"))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub-cache"))
        for scheme in ("http", "https", "all", "no"):
            monkeypatch.delenv(f"{scheme}_proxy", raising=False)
            monkeypatch.delenv(f"{scheme.upper()}_PROXY", raising=False)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server
        server.shutdown()
