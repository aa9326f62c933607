"""Describe the existing releases anew from their files, which are not touched.

Their lists of changes came from the editors' edits, and could differ from what the exports show.
"""

from collections import Counter
from typing import Any

from django.core.files.storage import default_storage
from django.db import migrations

from lexmap.publishing.changes import BASE_KINDS, KINDS, differences, with_names
from lexmap.publishing.content import Content

_FIELDS = ("kind", "synset", "text", "words", "target_words")


def describe_releases(apps: Any, schema_editor: object) -> None:
    concepts = apps.get_model("resources", "Concept").objects
    changes = apps.get_model("wordnets", "Change")
    releases = apps.get_model("wordnets", "Release").objects.filter(ready=True)
    for release in list(releases):
        earlier = releases.filter(wordnet=release.wordnet_id, number__lt=release.number)
        # The release that it was compared with may have been withdrawn since.
        previous = earlier.order_by("is_withdrawn", "-number").first()
        if previous and previous.is_withdrawn and not KINDS.keys() & release.counts.keys():
            previous = None
        try:
            contents = [_content(own) for own in (previous, release) if own]
        except (OSError, EOFError):
            continue  # a lost file must not keep the rest from opening
        found = differences(*contents) if previous else []
        counts = {kind: count for kind, count in release.counts.items() if kind not in KINDS}
        release.counts = counts | Counter(change.kind for change in found)
        release.compared_with = previous.number if previous else None
        proposed = concepts.exclude(author=None).values_list("definition", flat=True)
        release.has_dictionary_text = bool(set(contents[-1].sense_texts()).difference(proposed))
        release.save()
        of_base = release.changes.filter(kind__in=BASE_KINDS).order_by("pk")
        found += of_base.values_list(*_FIELDS[:3])
        release.changes.all().delete()
        rows = (dict(zip(_FIELDS, row, strict=True)) for row in with_names(found, *contents))
        changes.objects.bulk_create((changes(release=release, **row) for row in rows), 5000)


def _content(release: Any) -> Content:
    with default_storage.open(release.file) as file:
        return Content.from_bytes(file.read())


class Migration(migrations.Migration):
    dependencies = [("wordnets", "0002_provisional_links_and_named_changes")]

    operations = [migrations.RunPython(describe_releases, migrations.RunPython.noop)]
