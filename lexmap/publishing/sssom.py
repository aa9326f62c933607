"""The links as SSSOM mappings."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from lexmap.formats.sssom import Curies, is_iri, sssom_text
from lexmap.publishing.content import PROVISIONAL, Content, Link, as_iri
from lexmap.publishing.names import escaped

_PREDICATES = {  # a relation says what the sense, the object, is to the synset
    "exact": "skos:exactMatch",
    "broader": "skos:broadMatch",
    "narrower": "skos:narrowMatch",
    "related": "skos:relatedMatch",
}


class Grounds(NamedTuple):
    """The last three columns of a mapping."""

    justification: str
    confidence: float | None
    comment: str

    def __str__(self) -> str:
        return self.comment + ("" if self.confidence is None else f" ({self.confidence:.4g})")


def sssom_lines(content: Content) -> Iterator[str]:
    about = content.about
    names = sorted({link.dictionary for link in content.links})
    prefixes = {
        name: f"sense{number if number > 1 else ''}" for number, name in enumerate(names, 1)
    }
    if about.is_on_princeton:
        digits = about.source_version.replace(".", "")
        source, address = f"pwn{digits}", f"http://wordnet-rdf.princeton.edu/wn{digits}/"
    else:
        # A dictionary may have the wordnet's name, but two prefixes cannot share an address.
        folder = escaped(about.source) + (".synsets" if about.source in names else "")
        source, address = "synset", f"{about.namespace}{folder}/"
    addresses = {
        source: address,
        **{prefix: f"{about.namespace}{escaped(name)}/" for name, prefix in prefixes.items()},
    }
    facts = {
        "mapping_set_id": f"{about.namespace}links",
        "mapping_set_title": about.title,
        "mapping_set_version": about.version,
        "license": as_iri(about.licence),
        "publication_date": about.date,
    }
    curies = Curies()

    def curie(prefix: str, id: str) -> str:
        """A taxonomy's concepts have IRIs of their own."""
        return curies.of(id) if is_iri(id) else f"{prefix}:{quote(id, safe='')}"

    rows = [
        (
            *(curie(source, link.synset), _label(link.synset_label), _PREDICATES[link.relation]),
            *(curie(prefixes[link.dictionary], link.sense), _label(link.word), *grounds_of(link)),
        )
        for link in content.links
    ]
    return sssom_text(addresses | curies.prefixes, facts, rows)


def _label(text: str) -> str:
    """A mapping stays on one line, since readers pick out the metadata line by line."""
    return " ".join(text.split())


def grounds_of(link: Link) -> Grounds:
    """Return why a link is made, and with what confidence.

    That is a model's probability where there is one, and else the share of votes. Judges who have
    yet to answer count in the share, so one tick of three is a third and never a certainty.
    """
    confidence = link.probability
    if link.origin == "automatic":
        method, comment = "semapv:CompositeMatching", link.origin
    else:
        method, panel = "semapv:ManualMappingCuration", link.judges + link.to_come
        comment = f"{link.origin}; ticked by {link.votes} of {link.judges}"
        comment += f"; {link.to_come} to come" if link.to_come else ""
        if confidence is None or link.origin == PROVISIONAL:
            confidence = link.votes / panel if panel and link.origin != "adjudicated" else None
    return Grounds(method, None if confidence is None else round(confidence, 10), comment)
