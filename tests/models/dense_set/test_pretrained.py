import subprocess
import sys

from lare_desktop.core.paths import models_folder

PROGRAM = (
    "from lare_desktop.models.dense_set.pretrained import model_folder;"
    "model_folder('some/model', print)"
)


def fetch():
    """In a process of its own, since the hub's client reads its address once."""
    return subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)


def test_a_hub_model_is_fetched_once_and_appears_only_when_whole(hub):
    needed = {"config.json": b"{}", "model.safetensors": bytes(100_000)}
    hub.files = needed | {"model.bin": b"a pickle", "../stray.json": b"{}"}
    folder = models_folder() / "dense-set" / "some--model"
    hub.mishap = lambda _, body: body[:50_000]
    assert "resumes where it stopped" in fetch().stderr
    assert not folder.exists()

    hub.mishap = lambda _, body: body
    assert fetch().stdout.startswith("Downloading some/model")
    assert {it.name: it.read_bytes() for it in folder.iterdir()} == needed
    assert list(folder.parent.iterdir()) == [folder]
    again = fetch()
    assert (again.returncode, again.stdout) == (0, "")
    assert [start for _, start in hub.fetched] == [0, 0, 50_000]
