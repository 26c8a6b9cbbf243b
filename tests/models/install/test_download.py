import hashlib
import re
import threading
from dataclasses import replace
from socketserver import BaseRequestHandler, ThreadingTCPServer

import pytest

from lare_desktop.core.errors import Cancelled, ModelError
from lare_desktop.models import catalogue, install
from lare_desktop.models.catalogue import CONFIG_FILE, TOKENIZER_FILE, WEIGHTS_FILE

FILES = {CONFIG_FILE: b"{}", TOKENIZER_FILE: b"[]", WEIGHTS_FILE: bytes(range(256)) * 1000}


@pytest.fixture
def offer(hub, monkeypatch):
    """Lists a model of FILES, which the hub has, with or without their hashes."""

    def offer(pinned=True):
        hub.files = dict(FILES)
        files = {it: hashlib.sha256(FILES[it]).hexdigest() if pinned else None for it in FILES}
        model = replace(catalogue.CATALOGUE[0], files=files, repository="some/model")
        monkeypatch.setattr(catalogue, "CATALOGUE", (model,))
        return model

    return offer


def downloaded(model):
    """The files in hand once the download is over. They are no model, so preparing them fails."""
    with pytest.raises(ModelError, match=r"tokenizer .* is damaged"):
        install.install(model.id, lambda _: None)
    return {name: (model.folder / name).read_bytes() for name in FILES}


def put_in_cache(folder, files):
    repository = folder / "hub-cache" / "models--some--model"
    (repository / "refs").mkdir(parents=True)
    (repository / "refs" / "main").write_text("a" * 40)
    (repository / "snapshots" / ("a" * 40)).mkdir(parents=True)
    for name, data in files.items():
        (repository / "snapshots" / ("a" * 40) / name).write_bytes(data)


def test_every_pin_is_a_sha256_at_a_fixed_revision():
    listed = [*catalogue.CATALOGUE, catalogue.DETECTOR]
    unpinned = [model for model in listed if None in model.files.values()]
    assert [model.id for model in unpinned] == ["siglip-so400m", "siglip2-so400m"]
    for model in set(listed) - set(unpinned):
        assert re.fullmatch("[0-9a-f]{40}", model.revision)
        assert all(re.fullmatch("[0-9a-f]{64}", it) for it in model.files.values())


def test_a_download_that_is_cut_off_resumes(hub, offer):
    model = offer()
    hub.mishap = lambda _, body: body[:100_000]
    with pytest.raises(ModelError, match="resumes where it stopped"):
        install.install(model.id, lambda _: None)
    hub.mishap = lambda _, body: body
    assert downloaded(model) == FILES
    weights = f"/some/model/resolve/{model.revision}/{WEIGHTS_FILE}"
    assert hub.fetched[2:] == [(weights, 0), (weights, 100_000)]


@pytest.mark.parametrize("name", [CONFIG_FILE, WEIGHTS_FILE])
def test_an_unpinned_file_that_arrives_damaged_is_not_kept(hub, offer, name):
    model = offer(pinned=False)
    hub.mishap = lambda path, body: body[:-1] + b"?" if path.endswith(name) else body
    with pytest.raises(ModelError, match=f"{name} arrived damaged"):
        install.install(model.id, lambda _: None)
    assert not list(model.folder.glob(name.partition(".")[0] + ".*"))


def test_other_weights_are_refused_whatever_hash_the_hub_gives_them(hub, offer):
    model = offer()
    hub.files[WEIGHTS_FILE] = b"others"
    with pytest.raises(ModelError, match="not the published file"):
        install.install(model.id, lambda _: None)
    assert not model.weights.exists()


@pytest.mark.parametrize("pinned", [True, False])
def test_files_in_hand_are_used_only_if_they_are_right(hub, offer, tmp_path, pinned):
    model = offer(pinned)
    put_in_cache(tmp_path, {CONFIG_FILE: FILES[CONFIG_FILE], WEIGHTS_FILE: b"spoilt"})
    model.folder.mkdir(parents=True)
    (model.folder / TOKENIZER_FILE).write_bytes(b"spoilt")
    assert downloaded(model) == FILES
    assert [path.rpartition("/")[2] for path, _ in hub.fetched] == [TOKENIZER_FILE, WEIGHTS_FILE]


def test_a_download_can_be_cancelled(offer):
    model, cancel = offer(), threading.Event()
    with pytest.raises(Cancelled):
        install.install(model.id, lambda _: cancel.set(), cancel)
    assert not install.is_installed(model.id)


@pytest.fixture
def socks_proxy(hub, monkeypatch):
    """A SOCKS 5 proxy that hands every connection to the stand-in hub, and notes its port."""

    class Handler(BaseRequestHandler):
        def handle(self):
            self.request.recv(512)
            self.request.sendall(proxy.greeting)
            if asked := self.request.recv(512):
                proxy.ports.add(int.from_bytes(asked[-2:]))
                self.request.sendall(b"\5\0\0\1" + bytes(6))
                hub.finish_request(self.request, self.client_address)

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as proxy:
        proxy.ports, proxy.greeting = set(), b"\5\0"
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.delenv("NO_PROXY")
        for name in ("ALL_PROXY", "all_proxy"):  # as GNOME sets them
            monkeypatch.setenv(name, f"socks://127.0.0.1:{proxy.server_address[1]}/")
        yield proxy
        proxy.shutdown()


def test_a_download_goes_through_gnomes_socks_proxy(hub, offer, socks_proxy):
    assert downloaded(offer()) == FILES
    assert socks_proxy.ports == {hub.server_port}


def test_a_proxy_that_talks_nonsense_gives_a_clear_error(offer, socks_proxy):
    socks_proxy.greeting = b"HTTP/1.1 400 Bad Request\r\n\r\n"
    with pytest.raises(ModelError, match=r"^Could not download .* any proxy"):
        install.install(offer().id, lambda _: None)
