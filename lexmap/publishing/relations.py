"""Which of a source's relations hold between concepts, and so carry over to another language.

WordNet also has relations between single words: "stiff" is slang, but its synonym "corpse" is
not. Those say nothing of the new wordnet's words. Opposites are the exception: WordNet gives them
between words, but it is their meanings that are opposed.
"""

from collections.abc import Mapping
from functools import cache

Relations = dict[str, list[str]]  # a relation's name in WN-LMF -> synsets' ids

TIME_RELATIONS = {"involved_time": "time", "time": "involved_time"}  # WN-LMF has no name for these
_OPPOSITES = {"antonym", "anto_converse", "anto_gradable", "anto_simple"}
_USAGES = {"exemplifies", "domain_region", "domain_topic"}
_USAGE_INVERSES = {"is_exemplified_by", "has_domain_region", "has_domain_topic"}
# From a verb these are between words: "give" sees also "give up", and "bake" has the agent "baker".
_FROM_VERBS = {"also", "agent", "instrument", "location", "result"}
AMBIGUOUS = _USAGES | _USAGE_INVERSES | _FROM_VERBS


@cache
def exported_names() -> frozenset[str]:
    """Return the names of the relations that an export can hold between two synsets."""
    from wn.constants import SYNSET_RELATIONS  # wn is slow to import

    return frozenset({*SYNSET_RELATIONS, *TIME_RELATIONS} - {"other"})


@cache
def inverse_names() -> Mapping[str, str]:
    from wn.constants import REVERSE_RELATIONS

    return {**REVERSE_RELATIONS, **TIME_RELATIONS}


def inherited_relations(
    relations: Relations, word_relations: Relations | None, pos: str, words: list[str]
) -> Relations:
    """Return a source synset's relations, less those of words that would pass for a concept's.

    `word_relations` is None if the import did not record them. Whatever may be one of them is then
    left out. Kinds that only words have, such as derivation, stay: no export takes those.
    """
    if word_relations is None:
        doubtful = _USAGE_INVERSES | (_FROM_VERBS if pos == "v" else set())
        doubtful |= _USAGES if len(words) > 1 else set()  # a sole word stands for its synset
        return {name: targets for name, targets in relations.items() if name not in doubtful}
    kept = dict(relations)
    for name, of_words in word_relations.items():
        if name in exported_names() and name not in _OPPOSITES:
            kept[name] = [target for target in relations[name] if target not in of_words]
    return {name: targets for name, targets in kept.items() if targets}
