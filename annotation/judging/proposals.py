"""Words that judges propose, because the dictionary lacks them or one of their meanings."""

import re

from annotation.resources.models import Concept
from annotation.resources.search import concepts_of_word
from annotation.studies.models import Item, Study
from lexmap.arrays import fingerprint
from lexmap.errors import InputError
from lexmap.formats.judgements import Proposal
from lexmap.lexicon import fold

_BETWEEN_WORDS = re.compile(r"[;，；、،]|,(?!\d)")  # but 2,4-D is one word


def single_words(typed: Proposal, study: Study, item: Item) -> list[Proposal]:
    """Return a proposal for each word of a list such as "genting, sirap", in its usual spelling."""
    words = [word.strip() for word in _BETWEEN_WORDS.split(typed.word) if word.strip()]
    if not words:
        raise InputError("A proposed word cannot be read.")
    return [Proposal(_usual_spelling(word, study, item), typed.definition) for word in words]


def _usual_spelling(word: str, study: Study, item: Item) -> str:
    """Return atap for Atap, if the dictionary or an earlier proposal for the synset has it so.

    A synset that is a name, as its own capitals show, keeps the judge's capitals.
    """
    proposed = Concept.objects.filter(ticks__judgement__item=item).exclude(author=None)
    is_name = not any(own.islower() for own in item.synset.words)
    listed = [] if is_name else concepts_of_word(study.target, word)
    known = (text for sense in (*listed, *proposed.order_by("pk")) for text in sense.words)
    spellings = [text for text in known if fold(text) == fold(word)]
    return word if word in spellings or not spellings else spellings[0]


def proposed_sense(dictionary: int, synset: Concept, author: int, proposal: Proposal) -> int:
    """Judges who propose the very same thing for a synset get one sense, and so agree."""
    digest = fingerprint(synset.key, proposal.word, proposal.definition)[:10]
    sense, _ = Concept.objects.get_or_create(
        resource_id=dictionary,
        key=f"{proposal.word}#proposed-{digest}",
        defaults={
            "words": [proposal.word],
            "definition": proposal.definition,
            "pos": synset.pos,
            "author_id": author,
        },
    )
    return sense.pk
