"""Describe the existing releases anew from their files, which are not touched.

Their lists of changes came from the editors' edits, and could differ from what the exports show.
The comparison is that of `lexmap.publishing.changes`, for release files of format 1. It is copied,
so that this does not change with the app.
"""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.core.files.storage import default_storage
from django.db import migrations

Content = dict[str, Any]  # a release file's JSON
Change = tuple[str, str, str]  # its kind, synset and text
BASE_KINDS = ["confirmed", "dropped", "added", "unchecked"]  # against the wordnet started from
SIZES = ["synsets", "words", "senses"]


def describe_releases(apps: Any, schema_editor: object) -> None:
    proposals = apps.get_model("resources", "Concept").objects.exclude(author=None)
    releases = apps.get_model("wordnets", "Release").objects.filter(ready=True)
    for release in list(releases):
        if not (content := read(release)):
            continue
        texts = set(sense_texts(content))
        proposed = proposals.values_list("definition", flat=True)
        release.has_dictionary_text = bool(texts and texts.difference(proposed))
        earlier = releases.filter(wordnet=release.wordnet_id, number__lt=release.number)
        # The release that it was compared with may have been withdrawn since.
        previous = earlier.order_by("is_withdrawn", "-number").first()
        was_compared = release.counts.keys() - {*SIZES, *BASE_KINDS}
        if not previous or (previous.is_withdrawn and not was_compared):
            replace_changes(release, [], [content])
        elif old := read(previous):
            release.compared_with = previous.number
            replace_changes(release, differences(old, content), [old, content])
        release.save()


def read(release: Any) -> Content | None:
    """Return None for a lost or damaged file, which must not keep the rest from opening."""
    try:
        with default_storage.open(release.file) as file:
            return dict(json.loads(gzip.decompress(file.read())))
    except (OSError, EOFError, zlib.error):
        return None


def sense_texts(content: Content) -> Iterator[str]:
    for synset in content["synsets"]:
        for _text, _origin, definitions, examples in synset["words"]:
            yield from examples if synset["definition"] else examples + definitions


def replace_changes(release: Any, found: list[Change], contents: list[Content]) -> None:
    """Keep those against the base, and name each synset by the words that it had."""
    kept = {kind: count for kind, count in release.counts.items() if kind in SIZES + BASE_KINDS}
    release.counts = kept | Counter(kind for kind, _synset, _text in found)
    of_base = release.changes.filter(kind__in=BASE_KINDS).order_by("pk")
    names = {
        synset["id"]: ", ".join(word[0] for word in synset["words"])
        for content in contents
        for synset in content["synsets"]
        if synset["words"]
    }
    rows = []
    for kind, synset, text in [*found, *of_base.values_list("kind", "synset", "text")]:
        target = text.partition(" ")[2] if kind.startswith("relation-") else ""
        row = release.changes.model(release=release, kind=kind, synset=synset, text=text)
        row.words, row.target_words = names.get(synset, ""), names.get(target, "")
        rows.append(row)
    release.changes.all().delete()
    release.changes.bulk_create(rows, 5000)


def differences(old: Content, new: Content) -> list[Change]:
    before, after = dict(statements(old)), dict(statements(new))
    changes = [(f"{key[0]}-added", key[1], key[2]) for key in after.keys() - before.keys()]
    # A dictionary's text that has gone is not repeated.
    changes += [
        (f"{key[0]}-removed", key[1], "" if before[key] else key[2])
        for key in before.keys() - after.keys()
    ]
    earlier = {synset["id"]: synset for synset in old["synsets"]}
    for synset in new["synsets"]:
        changes += synset_changes(earlier.get(synset["id"], synset), synset)
    grounds = dict(links(old))
    for key, now in links(new):
        if (was := grounds.get(key, now)) != now:
            changes.append(("link-changed", key[1], f"{key[2]}: {arrow(was, now)}"))
    for name in ("title", "licence", "email", "url", "citation"):
        if (was := old["about"][name]) != (now := new["about"][name]):
            changes.append(("metadata-changed", "", f"{name}: {arrow(was, now)}"))
    return sorted(changes, key=lambda change: (change[1], change[0], change[2]))


def statements(content: Content) -> Iterator[tuple[tuple[str, ...], bool]]:
    """Yield each subject, synset and text, with whether the text is the dictionary's."""
    from wn.constants import SYNSET_RELATIONS  # wn is slow to import

    exported = {*SYNSET_RELATIONS, "involved_time", "time"} - {"other"}
    for synset in content["synsets"]:
        id, own = synset["id"], synset["definition"]
        yield ("synset", id, ""), False
        definitions = dict.fromkeys(text for word in synset["words"] for text in word[2])
        if gloss := own or "; ".join(definitions):
            yield ("definition", id, gloss), not own
        for word, _origin, _definitions, examples in synset["words"]:
            yield ("word", id, word), False
            yield from ((("example", id, text, word), True) for text in examples)
        yield from ((("example", id, text), False) for text in synset["examples"])
        for name in exported & synset["relations"].keys():
            for target in synset["relations"][name]:
                yield ("relation", id, f"{name} {target}"), False
    yield from ((key, False) for key, _grounds in links(content))


def links(content: Content) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yield each link as a statement, with its origin, votes and confidence in words."""
    for synset, _label, dictionary, sense, word, relation, *rest in content["links"]:
        origin, votes, judges, confidence = rest
        grounds = origin if origin == "automatic" else f"{origin}; ticked by {votes} of {judges}"
        if confidence is None and judges and origin not in ("automatic", "adjudicated"):
            confidence = votes / judges
        grounds += "" if confidence is None else f" ({confidence:.4g})"
        yield ("link", synset, f"{word} ({sense}), {relation}", dictionary), grounds


def synset_changes(old: Content, new: Content) -> Iterator[Change]:
    id = new["id"]
    if old["ili"] != new["ili"]:
        yield "ili-changed", id, arrow(old["ili"], new["ili"])
    before, after = ({word[0]: word[1] for word in synset["words"]} for synset in (old, new))
    kept = [word for word in after if word in before]
    if kept != [word for word in before if word in after]:
        yield "order-changed", id, ", ".join(after)
    for word in kept:
        if before[word] == "unchecked" != after[word]:
            yield "word-confirmed", id, word
        elif before[word] != after[word]:
            yield "status-changed", id, f"{word}: {arrow(before[word], after[word])}"


def arrow(old: str, new: str) -> str:
    return f"{old or '—'} → {new or '—'}"


class Migration(migrations.Migration):
    dependencies = [("wordnets", "0002_provisional_links_and_named_changes")]

    operations = [migrations.RunPython(describe_releases, migrations.RunPython.noop)]
