"""What is learnt from some documents: each term's tolerance class, and the topics."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from lexmap.arrays import Arrays, Floats, Ints, pack_lines, unpack_lines
from lexmap.errors import InputError, excerpt, translatable
from lexmap.formats.texts import Text
from lexmap.progress import Progress, silent
from lexmap.spaces.sparse_rows import pack, unpack
from lexmap.spaces.stems import StemCounts, stem_or_nothing
from lexmap.spaces.tolerance import association, tolerance_classes, usual_theta
from lexmap.text.segmentation import Segmenter
from lexmap.text.tokens import tokenize
from lexmap.thesaurus.settings import CLASS_SIZES, ThesaurusSettings
from lexmap.thesaurus.topics import find_topics

_LINES = "stems", "labels", "topics", "ids", "titles", "categories"


class Related(NamedTuple):
    term: int
    shared: int  # documents
    association: float


class Listed(NamedTuple):
    """A word of an expert's list."""

    word: str
    rank: int | None  # among the topic's terms, from 1
    is_known: bool  # whether two documents or more have it
    topics: list[int]  # those that have it among their best terms


@dataclass(frozen=True)
class Thesaurus:
    language: str
    theta: int
    stems: Sequence[str]  # its terms
    labels: Sequence[str]  # each term's commonest word
    topics: Sequence[str]
    ids: Sequence[str]  # of the documents
    titles: Sequence[str]
    categories: Sequence[str]
    classes: sparse.csr_array
    members: Floats  # a row a document, a column a topic
    weights: Floats  # a row a topic, a column a term

    @classmethod
    def of(
        cls,
        texts: Sequence[Text],
        language: str,
        settings: ThesaurusSettings | None = None,
        progress: Progress = silent,
    ) -> Self:
        settings = settings or ThesaurusSettings()
        progress(translatable("Counting terms"), 0)
        terms = StemCounts.of((f"{one.title}\n{one.text}" for one in texts), language).in_at_least(
            2
        )
        if len(texts) < 3 or not terms.stems:
            raise InputError("It needs three documents or more, with some words in common.")
        progress(translatable("Finding related words"), 0)
        theta = settings.theta or usual_theta(terms.counts, CLASS_SIZES[settings.method])
        classes = tolerance_classes(terms.counts, theta)
        progress(translatable("Finding the topics"), 0)
        categories = [" ".join(one.category.split()) for one in texts]
        names, members, weights = find_topics(terms.counts, classes, categories, settings)
        best = np.argsort(-weights, axis=1, kind="stable")[:, :3].tolist()
        names = names or [", ".join(terms.labels[at] for at in own) for own in best]
        titles = [excerpt(one.title or one.text, 140) for one in texts]
        ids = [" ".join(one.id.split()) or str(at) for at, one in enumerate(texts, 1)]
        lines = terms.stems, terms.labels, names, ids, titles, categories
        return cls(language, theta, *lines, classes, members, weights)

    @cached_property
    def _index(self) -> dict[str, int]:
        return {stem: at for at, stem in enumerate(self.stems)}

    @cached_property
    def associations(self) -> sparse.csr_array:
        return association(self.classes)

    def terms_in(self, text: str) -> list[int]:
        words = tokenize(text, Segmenter(self.labels))
        stems = (stem_or_nothing(word, self.language) for word in words)
        return [self._index[stem] for stem in stems if stem in self._index]

    def related(self, term: int) -> list[Related]:
        """The rest of its tolerance class, the most closely associated first."""
        row = self.associations[[term]]
        order = np.lexsort((row.indices, -row.data))
        shared = self.classes[[term]].toarray()[0].astype(int)[row.indices[order]]
        return list(
            map(Related, row.indices[order].tolist(), shared.tolist(), row.data[order].tolist())
        )

    def ranked(self, topic: int) -> Ints:
        order = np.argsort(-self.weights[topic], kind="stable")
        return order[: np.count_nonzero(self.weights[topic])]

    def compare(self, topic: int, words: Iterable[str], top: int) -> list[Listed]:
        """The paper's Table 2. A phrase goes by the worst of its words that are terms."""
        ranks = np.full(self.weights.shape, np.inf)
        for at, row in enumerate(ranks):
            ranked = self.ranked(at)
            row[ranked] = np.arange(1, len(ranked) + 1)
        found = []
        for word in words:
            terms = self.terms_in(word)
            best = ranks[:, terms].max(axis=1) if terms else np.full(len(ranks), np.inf)
            rank = int(best[topic]) if np.isfinite(best[topic]) else None
            found.append(Listed(word, rank, bool(terms), np.flatnonzero(best <= top).tolist()))
        return found

    def agreement(self) -> float | None:
        """The normalised mutual information of the documents' best topics and their categories."""
        from sklearn.metrics import normalized_mutual_info_score

        categories = np.array(self.categories, object)
        if len(set(categories[known := (categories != "") & self.members.any(axis=1)])) < 2:
            return None
        return float(normalized_mutual_info_score(categories[known], self.members[known].argmax(1)))

    def to_arrays(self) -> Arrays:
        return {
            "language": pack_lines([self.language]),
            "theta": np.array(self.theta),
            **{name: pack_lines(getattr(self, name)) for name in _LINES},
            **pack({"classes": self.classes}),
            "members": self.members,
            "weights": self.weights,
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(
            unpack_lines(arrays["language"])[0],
            int(arrays["theta"]),
            members=arrays["members"],
            weights=arrays["weights"],
            classes=unpack(arrays)["classes"],
            **{name: unpack_lines(arrays[name]) for name in _LINES},
        )
