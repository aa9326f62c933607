"""Pictures of a thesaurus: its documents between their topics, and a word among its kin."""

from typing import TYPE_CHECKING

import numpy as np
from django.template.loader import render_to_string

from annotation.common.colours import COLOURS
from lexmap.arrays import Floats, ratio
from lexmap.errors import excerpt

if TYPE_CHECKING:
    from lexmap.thesaurus.thesaurus import Thesaurus

_RADIUS, _DRAWN, _KIN = 170, 2000, 18
_NARROW_RADIUS, _NARROW_KIN = 120, 12


def _around(count: int) -> Floats:
    angles = 2 * np.pi * np.arange(count) / count - np.pi / (2 if count > 2 else 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _labelled(texts: list[str], places: Floats) -> list[dict[str, object]]:
    return [
        {
            "text": text,
            "x": x,
            "y": y,
            "anchor": "middle" if abs(x) < 10 else "start" if x > 0 else "end",
        }
        for text, (x, y) in zip(texts, places.round(1).tolist(), strict=True)
    ]


def topic_map(found: "Thesaurus", *, narrow: bool = False) -> str:
    """Each topic pulls a document by its membership. Scatter keeps equal places apart.

    A narrow map, for a phone, gives the topics' numbers and leaves their names to the table.
    """
    radius = _NARROW_RADIUS if narrow else _RADIUS
    members, poles = found.members[:: len(found.members) // _DRAWN + 1], _around(len(found.topics))
    members = members[members.any(axis=1)]
    pull = ratio(members, members.sum(axis=1, keepdims=True)) @ poles
    strength = 0.45 + 0.45 * members.max(axis=1, keepdims=True) / members.max(initial=1e-9)
    scatter = np.random.default_rng(0).normal(0, min(0.05, 0.5 / len(poles)), pull.shape)
    places, best = (radius * (pull * strength + scatter)).round(1), members.argmax(axis=1)
    names = [
        f"{at}. {excerpt(name, 26)}" if len(poles) <= 24 and not narrow else str(at)
        for at, name in enumerate(found.topics, 1)
    ]
    context = {
        "box": "-160 -150 320 300" if narrow else "-380 -205 760 410",
        "radius": radius,
        "labels": _labelled(names, poles * (radius + 16)),
        "clouds": [
            (COLOURS[at % len(COLOURS)], places[best == at].tolist()) for at in range(len(poles))
        ],
    }
    return render_to_string("thesauri/topics.svg", context)


def word_web(found: "Thesaurus", term: int, *, narrow: bool = False) -> str:
    """Its closest kin in a ring, each beside the one that it is closest to in turn."""
    radii = np.array([60 if narrow else _RADIUS, _RADIUS])  # an oval leaves room for the words
    kin = found.related(term)[: _NARROW_KIN if narrow else _KIN]
    rest, ring = [one.term for one in kin], [term]
    while rest:
        ring.append(rest.pop(int(found.associations[[ring[-1]]][:, rest].toarray().argmax())))
    poles = np.vstack([(0, 0), _around(len(ring) - 1)])
    ties, places = (
        np.triu(found.associations[ring][:, ring].toarray()),
        (poles * radii).round(1).tolist(),
    )
    names = [excerpt(found.labels[other], 13 if narrow else 20) for other in ring[1:]]
    context = {
        "word": found.labels[term],
        "box": "-160 -210 320 420" if narrow else "-300 -200 600 400",
        "labels": _labelled(names, poles[1:] * (radii + 12)),
        "ties": [
            (places[one], places[other], round(0.5 + 5 * float(ties[one, other]), 1), one == 0)
            for one, other in zip(
                *np.nonzero(ties >= max(ties[0, 1:].min(initial=1), 1e-9)), strict=True
            )
        ][::-1],
    }
    return render_to_string("thesauri/web.svg", context)
