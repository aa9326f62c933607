"""Bring stored resources to what an import of the same files now gives.

A standard language takes its macrolanguage's code (zsm becomes ms), and Open English Wordnet gets
its own version and plain sense keys. Checksums follow, so that caches are made anew and a second
import of the same file is still recognised.

The codes and the checksums are copied from the app as it was, so that this does not change with it.
"""

import hashlib
import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from orjson import dumps

MACROLANGUAGES = {
    **{"als": "sq", "arb": "ar", "ayr": "ay", "azj": "az", "cmn": "zh", "ekk": "et", "gaz": "om"},
    **{"gug": "gn", "khk": "mn", "kmr": "ku", "lvs": "lv", "npi": "ne", "ory": "or", "pbu": "ps"},
    **{"pes": "fa", "plt": "mg", "swh": "sw", "uzn": "uz", "ydd": "yi", "zsm": "ms"},
}
SIMPLIFIED_CHINESE = {"zh-hans", "zh-cn", "zh-hans-cn"}
LANGUAGE_COLUMNS = {
    "resources.Resource": ["language", "other_language"],
    "studies.Study": ["source_language", "target_language"],
    "wordnets.Wordnet": ["language"],
    "thesauri.Thesaurus": ["language"],
    "corpora.Sample": ["language"],
}
CONCEPT_FIELDS = [
    *("words", "definition", "examples", "pos", "root", "homonym"),
    *("labels", "xref", "relations", "aliases", "ranks"),
]
PRINCETON_31_DOG = "02086723-n"


def upgrade(apps: Apps, schema_editor: object) -> None:
    resources = apps.get_model("resources.Resource").objects
    changed = {
        *rename_languages(apps),
        *correct_versions(resources),
        *unescape_sense_keys(resources),
    }
    for resource in resources.filter(pk__in=changed):
        update_checksums(resource)


def rename_languages(apps: Apps) -> list[int]:
    """Return the primary keys of the resources that changed."""
    codes = new_codes(apps)
    if not codes:
        return []
    resources = apps.get_model("resources.Resource").objects.all()
    changed = [row.pk for row in resources if {row.language, row.other_language} & set(codes)]
    for label, columns in LANGUAGE_COLUMNS.items():
        for column in columns:
            for old, new in codes.items():
                apps.get_model(label).objects.filter(**{column: old}).update(**{column: new})
    for experiment in apps.get_model("experiments.Experiment").objects.all():
        experiment.design = renamed(experiment.design, codes)
        experiment.pair = "_".join(codes.get(side, side) for side in experiment.pair.split("_"))
        experiment.save(update_fields=["design", "pair"])
    jobs = apps.get_model("jobs.Job").objects.filter(state__in=["queued", "running"])
    for job in jobs.exclude(function__startswith="annotation.resources."):  # these see to their own
        job.arguments = renamed(job.arguments, codes)
        job.save(update_fields=["arguments"])
    return changed


def new_codes(apps: Apps) -> dict[str, str]:
    """Return a new code for each stored one that has one.

    Two codes that somebody has set against each other, as in a corpus of zsm and ms, stay two.
    """
    stored, kept = set[str](), set[str]()
    for label, columns in LANGUAGE_COLUMNS.items():
        for row in apps.get_model(label).objects.order_by().values_list(*columns).distinct():
            stored.update(row)
            if len(set(map(new_code, row))) < len(set(row)):
                kept.update(row)
    return {old: new for old in stored - kept if (new := new_code(old)) != old}


def new_code(stored: str) -> str:
    language, hyphen, variety = stored.partition("-")
    code = MACROLANGUAGES.get(language, language) + hyphen + variety
    return "zh" if code in SIMPLIFIED_CHINESE else code


def renamed(value: Any, codes: dict[str, str], key: str = "") -> Any:
    """Return stored JSON with the new codes wherever it names a language."""
    if isinstance(value, dict):
        return {name: renamed(inner, codes, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [renamed(inner, codes, key) for inner in value]
    return codes.get(value, value) if key in ("language", "languages") else value


def correct_versions(resources: Any) -> Iterator[int]:
    """Open English Wordnet's WNDB files were taken for 3.1, whose offsets they do not have."""
    for wordnet in resources.filter(version="3.1", language="en"):
        if "WNDB" not in str(wordnet.report):
            continue
        dogs = wordnet.concepts.filter(aliases__regex='"dog%1:05:00::"')
        if dogs.exclude(key=PRINCETON_31_DOG).exists():
            wordnet.version = "Open English"  # the year was not kept
            wordnet.save(update_fields=["version"])
            yield wordnet.pk


def unescape_sense_keys(resources: Any) -> Iterator[int]:
    """The escapes that Open English Wordnet has used since 2025 were left in its sense keys."""
    for wordnet in resources.filter(version__regex="^Open English 202[5-9]"):
        from wn.compat.sensekey import escape

        for synset in list(wordnet.concepts.filter(aliases__regex="-[a-z]*-")):
            lemmas = (word.lower().replace(" ", "_") for word in synset.words)
            plain = {escape(lemma, flavor="oewn-v2"): lemma for lemma in lemmas}
            parts = (key.partition("%") for key in synset.aliases)
            keys = [plain.get(lemma, lemma) + mark + rest for lemma, mark, rest in parts]
            if keys != synset.aliases:
                synset.aliases = keys
                synset.save(update_fields=["aliases"])
                yield wordnet.pk


def update_checksums(resource: Any) -> None:
    """As `annotation.resources.importing` computed them when this was written."""
    languages = [code for code in (resource.language, resource.other_language) if code]
    digest = hashlib.sha256(f"{'–'.join(languages)} {resource.version}".encode())
    entries = entries_of(resource)
    while batch := list(islice(entries, 1000)):
        digest.update(dumps(batch))
    resource.checksum = digest.hexdigest()
    if resource.kind == "corpus":
        passages = resource.passages.order_by("pk")
        sides = (passages.values_list(side, flat=True).iterator() for side in ("source", "target"))
        texts = (fingerprint("".join("".join(text.split()) for text in side)) for side in sides)
        resource.text_checksum = fingerprint(sorted(zip(languages, texts, strict=True)))
    resource.save(update_fields=["checksum", "text_checksum"])


def fingerprint(value: object) -> str:
    return hashlib.sha256(hashlib.sha256(json.dumps(value).encode()).digest()).hexdigest()


def entries_of(resource: Any) -> Any:
    if resource.kind == "corpus":
        rows = resource.passages.order_by("pk").values_list("document", "source", "target")
        return rows.iterator()
    if resource.kind == "translations":
        pairs = resource.translations.order_by("pk").values_list("source", "target")
        return iter(sorted(pairs)) if resource.is_accepted else pairs.iterator()
    rows = resource.concepts.filter(author=None).order_by("pk").values_list("key", *CONCEPT_FIELDS)
    return (dict(zip(["id", *CONCEPT_FIELDS], row, strict=True)) for row in rows.iterator())


class Migration(migrations.Migration):
    dependencies = [
        ("resources", "0003_word_relations"),
        *((app, "0001_initial") for app in ("corpora", "experiments", "thesauri", "wordnets")),
    ]

    operations = [migrations.RunPython(upgrade, migrations.RunPython.noop)]
