"""How much each piece of evidence counts, for each kind of query.

They were tuned on crowded and varied everyday photos, and hold for any model, since all evidence
is in spreads. docs/method.md says what each piece is.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lare_desktop.method.lexicon import Kinds


class Weights(NamedTuple):
    region: float  # the best region's share, against the whole photo's
    ungated: float = 0.0  # of that region again, even where the whole photo is confident
    parts: float = 0.0  # of the things that a sentence names, each at its own best region
    parts_as_whole: float = (
        0.0  # taken off for those things in the whole photo, or they count twice
    )
    rivals: float = 0.0  # taken off where other names suit the best region better
    background: float = 0.0  # taken off where all of the photo's regions suit the query
    commonness: float = 0.0  # taken off where the average photo suits the query
    thing: float = 0.0  # how far the detector and the closer look are believed
    sentence: float = 0.0  # how far chance scores like a sentence's, and not like a name's
    bar: float = 1.0  # where a sure match begins, against the calibration's
    share_of_best: float = 0.6  # see `cut_off`

    @staticmethod
    def mixed(shares: Sequence[float], each: "Sequence[Weights]") -> "Weights":
        return Weights(*(np.array(shares) @ np.array(each)).tolist())


# The plain gate, for a name and for a sentence. Stored calibrations were measured with these.
CALIBRATING = (Weights(region=0.8), Weights(region=0.15, parts=0.2, sentence=1, share_of_best=0.7))

_NAME = Weights(region=0.95, rivals=0.8, background=0.15, commonness=0.2, thing=1, bar=0.92)
_BY_KIND = {
    "name": _NAME,
    # Its words are spent on one thing's details, which the whole photo's vector does not hold.
    "description": Weights(region=1, commonness=0.6, thing=0.85, bar=1.1, share_of_best=0.66),
    # Regions break ties between photos of much the same scene.
    "caption": CALIBRATING[1]._replace(
        ungated=0.1, parts=0.28, parts_as_whole=0.2, rivals=2, bar=1.08
    ),
    # A corner that looks like a beach does not make a photo of one.
    "scene": Weights(region=0.35, commonness=0.2, bar=0.85),
    # Such text lies near the mean of all photos, so that every one of them scores well.
    "nonsense": Weights(region=0.5, commonness=1, bar=2.5),
}


def weights_for(kinds: Kinds) -> Weights:
    return Weights.mixed(kinds, [_BY_KIND[kind] for kind in Kinds._fields])
