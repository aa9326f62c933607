"""Taking a corpus's fingerprints. The result is cached under what was asked."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from annotation.common import array_files
from annotation.jobs.models import Job
from annotation.jobs.queue import plan
from annotation.jobs.work import Work
from annotation.resources.choosing import require_present
from annotation.resources.embeddings import stored_encoders
from annotation.resources.reading import side_of
from annotation.resources.scope import signature_of
from lexmap import __version__
from lexmap.arrays import Arrays, fingerprint, pack_lines, unpack_lines
from lexmap.formats.results import Cell, Column, Table
from lexmap.progress import Progress
from lexmap.spaces.encoder import Revision, models_signature

PASSAGES = 200
_SHOWN = 2  # of those, where no query is given


@dataclass(frozen=True)
class Asked:
    languages: Sequence[str]
    corpora: Sequence[int]
    words: int = 1000
    rank: int | None = None
    encoder: str = "none"
    passages: int = PASSAGES
    seed: int = 0
    query: Sequence[str] = ()  # and its translation
    revisions: Sequence[Sequence[Any]] = ()  # of the encoder's models: each a `Revision`

    @property
    def models(self) -> list[Revision]:
        return [Revision(*revision) for revision in self.revisions]

    @property
    def signature(self) -> str:
        parts = asdict(self) | {"languages": "-".join(self.languages), "rank": self.rank or "auto"}
        del parts["corpora"], parts["query"], parts["revisions"]
        if self.revisions:
            parts["models"] = models_signature([model.key for model in self.models])
        own = (f"{name}:{value}" for name, value in parts.items())
        return "|".join(
            [*own, signature_of("corpora", require_present(self.corpora)), f"lexmap:{__version__}"]
        )

    @property
    def key(self) -> str:
        return fingerprint("fingerprints", self.signature, self.query)


def taken(asked: Asked, progress: Progress) -> Arrays:
    def take() -> Arrays:
        from lexmap.evaluation.fingerprints import (
            Fingerprints,
            band_distance,
            monte_carlo,
        )
        from lexmap.spaces.part_spaces import QUERY_LENGTH

        one, other = asked.languages
        corpora = require_present(asked.corpora)
        ones, others = (
            [text for own in corpora for text in side_of(own, code)] for code in (one, other)
        )
        sides = ones, others
        encoders = stored_encoders(asked.encoder, progress, asked.models)
        prints = Fingerprints(
            sides, (one, other), asked.words, asked.rank, encoders=encoders, progress=progress
        )
        drawn = prints.draw(asked.passages, asked.seed)
        bands = prints.bands_of(drawn)
        results = monte_carlo(bands, asked.seed)
        texts = [side[at][:QUERY_LENGTH] for at in drawn[:_SHOWN].tolist() for side in sides]
        places = prints.part_of[drawn[:_SHOWN]]
        if asked.query:
            texts, places = list(asked.query), np.array([-1])
            bands = prints.bands((texts[:1], texts[1:]))
        shown = np.array(list(bands.values()))[:, :, :_SHOWN]  # by space, side, query and part
        return {
            "spaces": pack_lines(list(results)),
            "estimates": np.array([list(vars(own).values()) for own in results.values()]),
            "texts": pack_lines([" ".join(text.split()) for text in texts]),
            "places": places,
            "bands": shown,
            "distances": band_distance(shown[:, 0], shown[:, 1]),
        }

    return array_files.cached(asked.key, take)


def plan_taking(asked: Asked, url: str) -> Job:
    subject = ", ".join(map(str, require_present(asked.corpora)))
    return plan(
        take, gettext_noop("Fingerprints"), subject, key=asked.key, asked=asdict(asked), url=url
    )


def take(work: Work, *, key: str, asked: dict[str, Any], url: str) -> None:
    taken(Asked(**asked), work.report)
    with work.finishing(url):
        pass


def distance_table(found: Arrays, signature: str) -> Table:
    columns = [
        Column("space", _("Semantic space")),
        Column("invariance", _("Invariance")),
        Column("translation", _("Distance to the translation")),
        Column("shuffled", _("To another passage's")),
    ]
    spaces = zip(unpack_lines(found["spaces"]), found["estimates"].tolist(), strict=True)
    rows: list[list[Cell]] = [
        [name, *map(tuple, (invariance, true, shuffled))]
        for name, (true, shuffled, invariance) in spaces
    ]
    note = _(
        "Means over random passages, with their intervals. The invariance is 0 by chance, and 1 "
        "where a passage and its translation rank the parts alike. Higher is better."
    )
    return Table(_("Which space holds the meaning best"), columns, rows, note, signature)
