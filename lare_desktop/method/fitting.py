"""Fits a calibration to a model's vectors of some photos and of the text banks. No labels."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.method.calibration import Calibration
from lare_desktop.method.cut_off import Tail
from lare_desktop.method.examples import example_vector
from lare_desktop.method.projection import fit_projections
from lare_desktop.method.recipes import RECIPES
from lare_desktop.method.regions import View, select_regions
from lare_desktop.method.scoring import Evidence, text_term

_CODE_DIMENSIONS = 256  # at four bits, 64 regions then take 8 kB
_SAMPLED_PATCHES = 30_000  # some tens for each dimension of their covariance
_SAMPLED_TEXTS = 400  # with as many photos, thousands of scores lie in a tail
# Unlike the rarities, these queries truly match some of any set of photos. So a sure match is
# one that is merely rare among their scores.
_SENTENCE_CHANCE = 0.008
_EXAMPLE_CHANCE = 0.01


class Banks(NamedTuple):
    captions: Floats
    things: Floats
    rarities: Floats  # things that everyday photos hardly ever hold


class SamplePhoto(NamedTuple):
    whole: Floats
    first: View
    crops: list[View]


def fit_calibration(layer: int, banks: Banks, photos: list[SamplePhoto]) -> Calibration:
    wholes = np.stack([photo.whole for photo in photos])
    calibration = _fit_geometry(layer, banks, wholes, photos)
    count = RECIPES["lare"].regions
    first = [select_regions([photo.first], None, count, calibration) for photo in photos]
    second = [
        select_regions(photo.crops, earlier, count, calibration).vectors
        for photo, earlier in zip(photos, first, strict=True)
    ]
    sample = _Sample(calibration, wholes, second)
    usual = [sample.evidence(_thinned(it), "lare") for it in (banks.things, banks.captions)]
    unrefined = _Sample(calibration, wholes, [it.vectors for it in first])
    before = unrefined.evidence(_thinned(banks.things), "lare")
    sample.calibration = calibration = replace(
        calibration,
        usual_whole=np.array([np.mean([it.whole for it in each]) for each in usual]),
        usual_region=np.array([np.mean([it.region for it in each]) for each in usual]),
        usual_hubness=sample.hubness.mean(axis=0),
        stage_gap=float(
            np.mean([a.region - b.region for a, b in zip(usual[0], before, strict=True)])
        ),
    )
    tails = sample.example_tails()
    for kind, method in (("gated", "lare"), ("plain", "global")):
        tails[f"{kind} name"] = Tail.fitted(sample.scores(banks.rarities, method))
        sentences = sample.scores(_thinned(banks.captions), method)
        tails[f"{kind} sentence"] = Tail.fitted(sentences, _SENTENCE_CHANCE)
    return replace(calibration, tails=tails)


def _fit_geometry(
    layer: int, banks: Banks, wholes: Floats, photos: list[SamplePhoto]
) -> Calibration:
    patches = np.concatenate([view.vectors for it in photos for view in (it.first, *it.crops)])
    patches = _thinned(patches, _SAMPLED_PATCHES)
    centre = patches.mean(axis=0)
    names, sentences = (bank - bank.mean(axis=0) for bank in (banks.things, banks.captions))
    texts = np.concatenate([names, names, sentences])
    encoder, decoder = fit_projections(patches - centre, texts, _CODE_DIMENSIONS)
    unset = np.zeros(2, np.float32)
    return Calibration(
        layer=layer,
        captions=banks.captions,
        things=banks.things,
        whole_centre=wholes.mean(axis=0),
        region_centre=centre,
        encoder=encoder,
        decoder=decoder,
        spread=float((banks.things @ wholes.T).std(axis=1).mean()),
        patch_spread=float((_thinned(names) @ (patches - centre).T).std()),
        usual_whole=unset,
        usual_region=unset,
        usual_hubness=unset,
        stage_gap=0.0,
        tails={f"{a} {b}": Tail(0, 1, 1) for a in ("gated", "plain") for b in ("name", "sentence")},
    )


def _thinned(vectors: Floats, most: int = _SAMPLED_TEXTS) -> Floats:
    return vectors[:: len(vectors) // most + 1]


class _Sample:
    """A small library in memory."""

    def __init__(self, calibration: Calibration, wholes: Floats, regions: list[Floats]) -> None:
        self.calibration = calibration
        self.hubness = np.stack([calibration.hubness(whole) for whole in wholes])
        self._wholes, self._regions = wholes, np.stack(regions)

    def evidence(self, texts: Floats, method: str) -> list[Evidence]:
        evidence = []
        for text in texts:
            term = text_term(text, RECIPES[method], self.calibration)
            whole = self._wholes @ term.whole_vector
            best = whole[:, None]
            if RECIPES[method].regions:
                best = self._best(np.stack([term.region_vector, *term.part_vectors]))
            parts, refined = best[:, 1:].sum(axis=1), np.ones_like(whole)
            evidence.append(Evidence(whole, best[:, 0], parts, self.hubness, refined))
        return evidence

    def scores(self, texts: Floats, method: str) -> Floats:
        terms = (text_term(text, RECIPES[method], self.calibration) for text in texts)
        pairs = zip(terms, self.evidence(texts, method), strict=True)
        return np.concatenate([term.scores(evidence) for term, evidence in pairs])

    def example_tails(self) -> dict[str, Tail]:
        others = ~np.eye(len(self._wholes), dtype=bool)
        random = np.random.default_rng(0)
        examples = [example_vector(random.choice(it), self.calibration) for it in self._regions]
        by_region = self._best(np.stack(examples)) - examples @ self.calibration.region_centre
        return {
            "photo": Tail.fitted((self._wholes @ self._wholes.T)[others], _EXAMPLE_CHANCE),
            "region": Tail.fitted(by_region[others], _EXAMPLE_CHANCE),
        }

    def _best(self, queries: Floats) -> Floats:
        """Photos x queries: the best region's product."""
        products = self._regions.reshape(-1, queries.shape[1]) @ queries.T
        best: Floats = products.reshape(len(self._wholes), -1, len(queries)).max(axis=1)
        return best
