"""What is deleted together with a corpus."""

from collections.abc import Iterator

from annotation.common.deletion import Dependent, depends_on
from annotation.common.messages import message
from annotation.corpora.groups import IS_BY_HAND
from annotation.corpora.models import Alignment
from annotation.resources.models import Resource


@depends_on(Resource)
def alignments_of(corpus: Resource) -> Iterator[Dependent]:
    for alignment in Alignment.of_corpus(corpus):
        checked = alignment.groups.filter(IS_BY_HAND).count()
        effect = message(
            "Its alignment would go too. Groups that people corrected or confirmed: {count:,}.",
            count=checked,
        )
        yield Dependent(effect, alignment.get_absolute_url())
