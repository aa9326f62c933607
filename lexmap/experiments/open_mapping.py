"""The tasks without suggestions: each source against every term, or against every sense."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexmap.arrays import Arrays, Ints, fingerprint, pack_lines, unpack_lines
from lexmap.errors import InputError, excerpt
from lexmap.evaluation.retrieval import hits, retrieval
from lexmap.experiments.grid import Grid
from lexmap.experiments.results import Result
from lexmap.experiments.spaces import Spaces
from lexmap.experiments.variables import Values
from lexmap.explorer import Neighbour
from lexmap.lexicon import Concept
from lexmap.mapping import sources
from lexmap.mapping.chance import DRAWS, random_candidates
from lexmap.mapping.search import Candidates
from lexmap.mapping.settings import Rule
from lexmap.mapping.suggestions import Suggester
from lexmap.material import Material
from lexmap.text.terms import as_term

_EXAMPLES, _SHOWN = 5, 10


def chosen_sources(material: Material, grid: Grid, seed: int) -> dict[str, list[str]]:
    """Words, or synsets' ids, for each set: from the smallest collection, less stopwords."""
    values = {"size": grid.values["size"][0], "seed": str(seed)}
    collection, language = grid.settings(values).collection, material.languages[0]

    def choose() -> Arrays:
        matrix = material.matrix(collection).without_stopwords()
        if grid.task == "terms":
            names, counts = matrix.terms[language], sources.term_frequencies(matrix, language)
        else:
            synsets = material.lexicon(0)
            names = [synset.id for synset in synsets]
            counts = sources.concept_frequencies(synsets, matrix, language)
        places = {
            "frequent": sources.most_frequent(counts, grid.sources),
            "random": sources.at_random(counts, grid.sources, seed),
        }
        return {name: pack_lines([names[at] for at in found]) for name, found in places.items()}

    sets = {"list": list(grid.listed)}
    if grid.values["source"] != ("list",):
        facts = material.languages, material.keys, vars(collection), grid.task, grid.sources
        drawn = material.cache(fingerprint("sources", *facts), choose)
        sets |= {name: unpack_lines(packed) for name, packed in drawn.items()}
    return {name: sets[name] for name in grid.values["source"]}


def map_terms(spaces: Spaces, translations: Iterable[tuple[str, str]]) -> Iterator[Result]:
    listed: dict[str, set[str]] = defaultdict(set)
    chosen = chosen_sources(spaces.material, spaces.grid, spaces.settings.seed)
    wanted = {as_term(word) for words in chosen.values() for word in words}
    for word, translation in translations:
        if (term := as_term(word)) in wanted:
            listed[term].add(as_term(translation))
    answers = {word: listed[as_term(word)] for words in chosen.values() for word in words}
    scorer = _Scorer(spaces, chosen, answers)
    source, target = spaces.material.languages
    for method in spaces.part.methods:
        for values, space in spaces.of(method):
            terms = space.matrix.terms[target]
            if method == "random":
                found = scorer.at_random(len(terms))
            elif method == "alignment":
                terms, found = _numbered(
                    spaces.explorer.terms(scorer.sources, method, scorer.top), scorer.top
                )
            else:
                candidates = Candidates.of(space.vectors, space.terms(target))
                queries = space.words(scorer.sources, source)
                found = candidates.nearest(queries, scorer.top).candidates[None]
            yield from scorer.results(values, found, terms, scorer.sources, terms)


def _numbered(lists: Sequence[Sequence[Neighbour]], top: int) -> tuple[list[str], Ints]:
    index: dict[str, int] = {}
    found = np.full((1, len(lists), top), -1)
    for row, some in zip(found[0], lists, strict=True):
        row[: len(some)] = [index.setdefault(one.term, len(index)) for one in some]
    return list(index), found


def map_concepts(spaces: Spaces, translations: Iterable[tuple[str, str]]) -> Iterator[Result]:
    """A sense is right if its word translates one of the synset's, whichever meaning it has."""
    material, full = spaces.material, spaces.full
    chosen = chosen_sources(material, spaces.grid, spaces.settings.seed)
    wanted = {id for ids in chosen.values() for id in ids}
    synsets = {one.id: one for one in material.lexicon(0) if one.id in wanted}
    for id in wanted - synsets.keys():
        raise InputError("“{id}” is not in the wordnet.", id=excerpt(id))
    senses = [sense for sense in material.lexicon(1) if not sense.xref]
    words = ((word, at) for at, sense in enumerate(senses) for word in sense.words)
    suggester = Suggester(words, translations)
    answers = {
        id: {senses[at].id for at in suggester.suggest(one.words)} for id, one in synsets.items()
    }
    scorer = _Scorer(spaces, chosen, answers)
    asked = [synsets[id] for id in scorer.sources]
    contexts = [
        full.contexts(*side) for side in zip((asked, senses), material.languages, strict=True)
    ]
    ids, labels = (
        [sense.id for sense in senses],
        [list(map(_label, one)) for one in (asked, senses)],
    )
    for method in spaces.part.methods:
        if method == "random":
            shared = {**spaces.part.shared, "method": method}
            yield from scorer.results(shared, scorer.at_random(len(ids)), ids, *labels)
            continue
        for values, space in spaces.concept_spaces(method):
            left, right = (space.scaled(one, spaces.grid.settings(values)) for one in contexts)
            found = Candidates.of(space.vectors, right).nearest(left, scorer.top, material.progress)
            yield from scorer.results(values, found.candidates[None], ids, *labels)


def _label(concept: Concept) -> str:
    return f"{', '.join(concept.words[:3])}: {concept.definition[:80]}"


@dataclass(frozen=True)
class _Scorer:
    """As in the paper, a source that has no right answer is left out."""

    spaces: Spaces
    chosen: Mapping[str, Sequence[str]]
    answers: Mapping[str, Collection[str]]

    @cached_property
    def sources(self) -> list[str]:
        for name, some in self.chosen.items():
            if not any(self.answers[one] for one in some):
                raise InputError(
                    "None of the sources in the set “{name}” has a translation to be scored "
                    "against. Are the translations' columns the right way round?",
                    name=name,
                )
        every = (one for some in self.chosen.values() for one in some if self.answers[one])
        return list(dict.fromkeys(every))

    @cached_property
    def top(self) -> int:
        return max(
            _SHOWN, *(int(Rule.parse(one).value) for one in self.spaces.grid.values["select"])
        )

    def at_random(self, candidates: int) -> Ints:
        shape = DRAWS, len(self.sources), self.top
        return random_candidates(shape, candidates, self.spaces.settings.seed)

    def results(
        self,
        values: Values,
        found: Ints,
        keys: Sequence[str],
        source_labels: Sequence[str],
        labels: Sequence[str],
    ) -> Iterator[Result]:
        """`found` is by draw, source and place. It numbers the candidates' `keys`."""
        index = {key: at for at, key in enumerate(keys)}
        right = [{index[key] for key in self.answers[one] if key in index} for one in self.sources]
        hit = np.array([hits(draw, right) for draw in found])
        counts = np.array([len(self.answers[one]) for one in self.sources])
        places = {source: at for at, source in enumerate(self.sources)}
        for name, some in self.chosen.items():
            rows = list(dict.fromkeys(places[one] for one in some if one in places))
            examples = {
                source_labels[row]: [
                    (labels[at], at in right[row])
                    for at in found[0, row, :_SHOWN].tolist()
                    if at >= 0
                ]
                for row in rows[:_EXAMPLES]
            }
            for rule in self.spaces.grid.values["select"]:
                measures = retrieval(hit[:, rows], counts[rows], int(Rule.parse(rule).value))
                yield Result(
                    self.spaces.read_by({**values, "source": name, "select": rule}),
                    {**measures._asdict(), "scored": len(rows), **self.spaces.facts(values)},
                    examples,
                )
                examples = {}  # they are the same for every selection
