"""What differs between two releases, and from the wordnet that a team started from.

Two releases are compared by all that their exports say, and not by the edits that led there: one
edit can change many exported relations, or none.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from lexmap.errors import translatable
from lexmap.lexicon import fold
from lexmap.publishing.content import PROVISIONAL, UNCHECKED, Content, Synset
from lexmap.publishing.sssom import grounds_of

KINDS = {
    "synset-added": translatable("Synsets added"),
    "synset-removed": translatable("Synsets removed"),
    "word-added": translatable("Words added"),
    "word-removed": translatable("Words removed"),
    "word-confirmed": translatable("Words confirmed"),
    "status-changed": translatable("Words with another status"),
    "order-changed": translatable("Words in another order"),
    "definition-added": translatable("Definitions added"),
    "definition-removed": translatable("Definitions removed"),
    "example-added": translatable("Examples added"),
    "example-removed": translatable("Examples removed"),
    "relation-added": translatable("Relations added"),
    "relation-removed": translatable("Relations removed"),
    "ili-changed": translatable("ILI ids changed"),
    "link-added": translatable("Links added"),
    "link-removed": translatable("Links removed"),
    "link-changed": translatable("Links with other votes"),
    "metadata-changed": translatable("Metadata changed"),
}
BASE_KINDS = {
    "confirmed": translatable("Confirmed"),
    "dropped": translatable("Dropped"),
    "added": translatable("Added"),
    UNCHECKED: translatable("Not checked"),
}
_UNSETTLED = (UNCHECKED, PROVISIONAL)
_METADATA = ("title", "licence", "email", "url", "citation", "language", "source_version")


class Change(NamedTuple):
    kind: str
    synset: str  # empty for metadata
    text: str  # of a relation: its name, a space, and its target


class _Statement(NamedTuple):
    subject: str  # the first half of a change's kind
    synset: str
    text: str
    owner: str = ""  # the word of an example, or the dictionary of a link


def differences(old: Content, new: Content) -> list[Change]:
    """Return the changes by synset. A reworded definition is one removed and one added.

    A relation is listed under both of its synsets, as in the exports. A dictionary's text that
    has gone is not repeated, because leave to publish it may have been withdrawn.
    """
    before, after = dict(_statements(old)), dict(_statements(new))
    changes = [
        Change(f"{added.subject}-added", added.synset, added.text)
        for added in after.keys() - before.keys()
    ]
    changes += [
        Change(f"{gone.subject}-removed", gone.synset, "" if before[gone] else gone.text)
        for gone in before.keys() - after.keys()
    ]
    earlier = {synset.id: synset for synset in old.synsets}
    for synset in new.synsets:
        if synset.id in earlier:
            changes += _synset_changes(earlier[synset.id], synset)
    changes += [*_link_changes(old, new), *_metadata_changes(old, new)]
    return sorted(changes, key=_by_synset)


def _statements(content: Content) -> Iterator[tuple[_Statement, bool]]:
    """Yield all that can be added or removed, each with whether it is the dictionary's text."""
    for synset in content.synsets:
        id = synset.id
        yield _Statement("synset", id, ""), False
        if gloss := synset.gloss:
            yield _Statement("definition", id, gloss), not synset.definition
        for word in synset.words:
            yield _Statement("word", id, word.text), False
            for example in word.examples:
                yield _Statement("example", id, example, word.text), True
        for example in synset.examples:
            yield _Statement("example", id, example), False
        for name, target in synset.exported_relations():
            yield _Statement("relation", id, f"{name} {target}"), False
    for link in content.links:
        yield _Statement("link", link.synset, link.label, link.dictionary), False


def _synset_changes(old: Synset, new: Synset) -> Iterator[Change]:
    if old.ili != new.ili:
        yield Change("ili-changed", new.id, _arrow(old.ili, new.ili))
    before, after = ({word.text: word.origin for word in own.words} for own in (old, new))
    kept = [text for text in after if text in before]
    if kept != [text for text in before if text in after]:
        yield Change("order-changed", new.id, ", ".join(after))
    for text in kept:
        if before[text] in _UNSETTLED and after[text] not in _UNSETTLED:
            yield Change("word-confirmed", new.id, text)
        elif before[text] != after[text]:
            yield Change("status-changed", new.id, f"{text}: {_arrow(before[text], after[text])}")


def _link_changes(old: Content, new: Content) -> Iterator[Change]:
    before = {(link.synset, link.dictionary, link.label): grounds_of(link) for link in old.links}
    for link in new.links:
        was, now = before.get((link.synset, link.dictionary, link.label)), grounds_of(link)
        if was and was != now:
            yield Change("link-changed", link.synset, f"{link.label}: {_arrow(was, now)}")


def _metadata_changes(old: Content, new: Content) -> Iterator[Change]:
    for name in _METADATA:
        was, now = getattr(old.about, name), getattr(new.about, name)
        if was != now:
            yield Change("metadata-changed", "", f"{name}: {_arrow(was, now)}")


def _arrow(old: object, new: object) -> str:
    return f"{old or '—'} → {new or '—'}"


def _by_synset(change: Change) -> tuple[str, str, str]:
    return change.synset, change.kind, change.text


def against_base(base: Mapping[tuple[str, str], bool], content: Content) -> list[Change]:
    """Return what became of each word of the base, and which words are new.

    `base` says of each word in each synset whether a judge or an editor has looked at it.
    """
    ours = {
        (synset.id, fold(word.text)): word for synset in content.synsets for word in synset.words
    }
    changes = []
    for (synset, text), is_seen in base.items():
        word = ours.pop((synset, fold(text)), None)
        is_confirmed = word and word.origin not in _UNSETTLED
        kind = "confirmed" if is_confirmed else "dropped" if is_seen else UNCHECKED
        changes.append(Change(kind, synset, text))
    changes += [Change("added", synset, word.text) for (synset, _), word in ours.items()]
    return sorted(changes, key=_by_synset)


def with_names(changes: Iterable[Change], *releases: Content) -> Iterator[tuple[str, ...]]:
    """Yield each change's fields, then the words of its synset, and those of a relation's target.

    A synset is named by its words in the last of these releases that gives it any.
    """
    names = {
        synset.id: ", ".join(word.text for word in synset.words)
        for content in releases
        for synset in content.synsets
        if synset.words
    }
    for kind, synset, text in changes:
        yield kind, synset, text, names.get(synset, ""), names.get(target_of(kind, text), "")


def target_of(kind: str, text: str) -> str:
    """Return the other synset of a change to a relation. Other changes have none."""
    return text.partition(" ")[2] if kind.startswith("relation-") else ""
