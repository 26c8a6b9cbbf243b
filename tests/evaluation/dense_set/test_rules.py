import pytest

from lare_desktop.core.errors import UsageError
from lare_desktop.core.geometry import Box
from lare_desktop.evaluation.dense_set.rules import Rules, select, template_caption
from lare_desktop.evaluation.sets.annotations import Label

SMALL, LARGE = Box(0, 0, 0.1, 0.1), Box(0, 0, 0.5, 0.5)
CROWD = [Label("person", SMALL)] * 5


def test_each_stage_narrows_the_last():
    objects = {f"plain{n}": [Label("cat", SMALL)] for n in range(36)} | {
        "kept": [*CROWD, Label("clock", SMALL), Label("bus", LARGE)],
        "nothing rare": [*CROWD, Label("cup", SMALL), Label("cup", SMALL)],
        "rare but large": [*CROWD, Label("bus", LARGE)],
        "one box, many sheep": [*CROWD, Label("sheep", SMALL, crowd=True)],
    }
    targets, stages = select(objects, Rules())
    assert targets == {"kept": [Label("clock", SMALL)]}
    assert [stage[1:] for stage in stages] == [(40, 62), (4, 26), (2, 3), (1, 1)]


def test_a_small_folder_still_has_a_densest_photo():
    targets, _ = select({"a": [], "b": [Label("cup", SMALL)]}, Rules())
    assert list(targets) == ["b"]


def test_a_template_names_the_object_and_its_scene():
    labels = [Label("cup", SMALL), *CROWD, Label("umbrella", SMALL), *[Label("oven", SMALL)] * 2]
    assert (
        template_caption("a photo of {}", "umbrella", labels)
        == "a photo of an umbrella in a scene with a person and an oven"
    )
    assert template_caption("{0} {}", "cup", labels[:1]) == "{0} a cup"


@pytest.mark.parametrize(
    "changes", [{"top_percent": 0}, {"largest_percent": 150}, {"prompts": ("a photo",)}]
)
def test_impossible_rules_are_refused(changes):
    with pytest.raises(UsageError):
        Rules(**changes)
