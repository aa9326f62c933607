"""Every address of the site and of the API, by name. The tests use this too."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from django.urls import get_resolver, reverse

Values = Mapping[str, object]

_OF_A_CORPUS = "corpus-summary", "corpus-health", "align"
_OF_A_SYNSET = "wordnet-synset", "edit-synset", "find-target", "get_wordnet_synset"
_SEARCHES = "look-up", "case-look-up", "find-target", "related-words", "explorer"


def pages(values: Values) -> Iterator[tuple[str, str]]:
    """`values` fill the parameters. `corpus_id` and `edition_id` are resources of those kinds."""
    lookup: Any = get_resolver().reverse_dict
    for name in sorted(key for key in lookup if isinstance(key, str)):
        [(_, parameters)] = lookup[name][0]
        own = {"kind": "corpus", "system": "judges", "least": 2, "name": "kappa", **values}
        own |= {"extension": "csv", "uidb64": "x", "token": "x", "action": "stop", "number": 1}
        own |= {"file": "commands.md"}
        own |= {"format": "judgements" if name == "export" else "lmf"}
        own |= {"kind": "grid", "name": "pivot"} if "experiment" in name else {}
        own |= {"resource_id": values.get("edition_id", 0)} if name == "edition" else {}
        own |= {"resource_id": values.get("corpus_id", 0)} if name in _OF_A_CORPUS else {}
        yield name, reverse(name, kwargs={key: own.get(key, 0) for key in parameters})


def endpoints(values: Values) -> Iterator[tuple[str, str]]:
    """Those that only read."""
    from annotation.api.api import api

    own = {"name": "kappa", "format": "lmf", "number": 1, **values}
    for path, methods in api.get_openapi_schema(path_prefix="/api/")["paths"].items():
        if "get" in methods:
            name = re.sub(r"^annotation_api_[a-z]+_", "", methods["get"]["operationId"])
            yield name, re.sub(r"\{(\w+)\}", lambda key: str(own.get(key[1], 0)), path)


def readable(values: Values, synset: str, word: str) -> Iterator[tuple[str, str]]:
    """Both kinds, each with the query that gives it something to show."""
    for name, url in (*pages(values), *endpoints(values)):
        query = [f"id={synset}"] * (name in _OF_A_SYNSET) + [f"q={word}"] * (name in _SEARCHES)
        query += [f"source={word}"] * (name == "concordance")
        yield name, f"{url}?{'&'.join(query)}".rstrip("?")
