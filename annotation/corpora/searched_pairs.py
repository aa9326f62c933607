"""The pairs that the concordance searches. Whole documents are searched sentence by sentence."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from annotation.corpora.models import Alignment
from annotation.corpora.passages import passages_of
from annotation.resources.models import Resource
from annotation.resources.reading import listed_translations
from lexmap.arrays import fingerprint
from lexmap.errors import InputError
from lexmap.formats.corpus import Passage
from lexmap.progress import Progress
from lexmap.text.sentences import split_sentences

_LONG = 400  # characters of a passage, beyond which the concordance shows only a part
_DOCUMENT = 1000  # characters, which no sentence has: it is aligned even among sentences
_AT_ONCE = 10_000  # sentences, which bounds the aligner's memory


def pairs_keys(corpora: Sequence[Resource]) -> list[str]:
    """Return a digest for each corpus, which changes whenever its `searched_pairs` do."""
    alignments = Alignment.objects.filter(corpus__in=corpora, ready=True).order_by("pk")
    newest = {row[0]: row for row in alignments.values_list("corpus", "pk", "revision")}
    return [fingerprint(corpus.pk, corpus.checksum, newest.get(corpus.pk)) for corpus in corpora]


def searched_pairs(corpus: Resource, progress: Progress) -> list[Passage]:
    """Return the groups of the corpus's newest alignment, or else its passages.

    Documents that nobody has aligned are aligned here. Groups with one side are
    kept, so that every hit is found.
    """
    if alignment := Alignment.of_corpus(corpus).first():
        rows = alignment.groups.values_list("document__name", "sources", "targets").iterator()
        pairs = [Passage(name, *map(" ".join, sides)) for name, *sides in rows]
        if Alignment.of_corpus(corpus).contains(alignment):  # else some rows may be gone
            return pairs
    passages = list(passages_of(corpus).values())
    sizes = [max(len(passage.source), len(passage.target)) for passage in passages]
    is_documents = 2 * sum(size for size in sizes if size > _LONG) > sum(sizes)
    places = [at for at, size in enumerate(sizes) if is_documents or size > _DOCUMENT]
    if not places:
        return passages
    found = _aligned_sentences([passages[at] for at in places], corpus.language_pair, progress)
    groups = dict(zip(places, found, strict=True))
    return [pair for at, passage in enumerate(passages) for pair in groups.get(at, [passage])]


def _aligned_sentences(
    passages: Sequence[Passage], languages: tuple[str, str], progress: Progress
) -> Iterator[list[Passage]]:
    """Yield the groups of each passage."""
    from lexmap.bitext.aligning import align  # scipy

    sides = (split_sentences([passage[side] for passage in passages]) for side in (1, 2))
    texts, translations = list(zip(*sides, strict=True)), listed_translations(languages)
    before = list(accumulate((len(source) for source, _ in texts), initial=0))
    for _, places in groupby(range(len(texts)), lambda at: before[at] // _AT_ONCE):
        batch = list(places)
        try:
            found = align([texts[at] for at in batch], languages, translations, progress=progress)
        except InputError:  # too many sentences, or none on one side
            yield from ([passages[at]] for at in batch)
            continue
        for at, aligned in zip(batch, found, strict=True):
            groups = (group.sentences(texts[at]) for group in aligned.groups)
            yield [Passage(passages[at].document, *map(" ".join, group)) for group in groups]
