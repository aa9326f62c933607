"""Two languages' corpora and lexicons, and what is derived from them. Each step is cached."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Self

from lexmap.arrays import Arrays, Cache, fingerprint, no_cache
from lexmap.errors import translatable
from lexmap.formats.corpus import Passage
from lexmap.lexicon import Concept
from lexmap.progress import Progress, silent
from lexmap.ranking.aligner import Aligner
from lexmap.ranking.profile import Profile
from lexmap.spaces.matrix import TermDocumentMatrix
from lexmap.spaces.outline import WHOLE, Collection, Outline
from lexmap.spaces.translation_table import TranslationTable
from lexmap.text.running_text import RunningText
from lexmap.text.segmentation import Segmenter
from lexmap.text.terms import lexicon_terms


@dataclass(frozen=True)
class Material:
    """Side 0 is the source language and side 1 the target. The functions read on demand."""

    languages: tuple[str, str]
    lexicon: Callable[[int], Sequence[Concept]]  # empty if a side has none
    passages: Callable[[int], Iterable[str]]
    outline: Outline
    keys: tuple[str, str, str] = ("source", "target", "corpora")  # of their content, for the cache
    cache: Cache = no_cache
    progress: Progress = silent

    @classmethod
    def of(
        cls,
        languages: tuple[str, str],
        corpora: Sequence[Sequence[Passage]],
        wordnet: Sequence[Concept] = (),
        dictionary: Sequence[Concept] = (),
    ) -> Self:
        """Without a lexicon, every word of that language is a term."""
        return cls(
            languages,
            (wordnet, dictionary).__getitem__,
            lambda side: ((one.source, one.target)[side] for corpus in corpora for one in corpus),
            Outline.of([one.document for one in corpus] for corpus in corpora),
        )

    def matrix(self, collection: Collection) -> TermDocumentMatrix:
        """Passages are counted once, and a collection's documents are their sums."""
        return self.counted.grouped(self.outline.documents(collection))

    @cached_property
    def counted(self) -> TermDocumentMatrix:
        key = fingerprint("counts", self.languages, self.keys)
        return TermDocumentMatrix.from_arrays(self.cache(key, self._count))

    def _count(self) -> Arrays:
        """Within one language, both lexicons share one set of rows."""
        terms: dict[str, list[str]] = {}
        for side, language in enumerate(self.languages):
            self.progress(translatable("Listing the terms"), side / 2)
            terms[language] = sorted({*lexicon_terms(self.lexicon(side)), *terms.get(language, ())})
        self.progress(translatable("Counting terms"), 0)
        passages = {language: self.passages(self.languages.index(language)) for language in terms}
        return TermDocumentMatrix.count(passages, terms).to_arrays()

    @cached_property
    def profiles(self) -> tuple[Profile, Profile]:
        return self._profile(0), self._profile(1)

    def _profile(self, side: int) -> Profile:
        def build() -> Arrays:
            self.progress(translatable("Reading the lexicons"), side / 2)
            return Profile.of(self.lexicon(side), self.languages[side]).to_arrays()

        key = fingerprint("profile", self.languages[side], self.keys[side])
        return Profile.from_arrays(self.cache(key, build))

    def passages_in(self, collection: Collection, side: int) -> Iterable[str]:
        return compress(self.passages(side), self.outline.documents(collection) >= 0)

    def table(self, collection: Collection = WHOLE) -> TranslationTable:
        """From the collection's passages, however they are grouped."""
        chosen = self.outline.documents(collection) >= 0

        def learn() -> Arrays:
            source, target = (
                RunningText.of(
                    self.passages_in(collection, side),
                    one.language,
                    one.known,
                    self._segmenter(side),
                )
                for side, one in enumerate(self.profiles)
            )
            return TranslationTable.learn(source, target, self.progress).to_arrays()

        key = fingerprint("table", self.languages, self.keys, chosen)
        return TranslationTable.from_arrays(self.cache(key, learn))

    def _segmenter(self, side: int) -> Segmenter:
        """Without a lexicon, the words are those that the matrix learnt from the corpora."""
        terms, language = self.profiles[side].terms, self.languages[side]
        return Segmenter(lambda: terms or self.counted.word_lists.get(language, ()))

    def aligner(self, collection: Collection = WHOLE) -> Aligner:
        return Aligner(self.table(collection), self.profiles)
