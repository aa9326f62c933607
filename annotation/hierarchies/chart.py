"""Two trees joined: a part of the source on the left, and its partners in their own tree."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from django.template.loader import render_to_string

from annotation.hierarchies.aligning import Joined
from lexmap.errors import excerpt

if TYPE_CHECKING:
    from lexmap.hierarchies.taxonomy import Taxonomy

ROWS = 36
_ROW, _DEEPEST = 24, 7


class _Layout(NamedTuple):
    width: int
    column: int  # where the source's tree ends
    right: int  # where the target's starts
    indent: int
    letters: int  # of a name at the top of a tree


_WIDE, _NARROW = _Layout(840, 330, 480, 14, 40), _Layout(340, 150, 200, 6, 16)


def children_of(joined: Joined, at: int | None) -> list[int]:
    """In the source. Those with most matches come first, and then the largest."""
    source, matched = joined.taxonomies[0], joined.partners
    own = source.roots if at is None else source.children[[at]].indices.tolist()
    return sorted(
        own, key=lambda one: (-joined.matched_below[one] - (one in matched), -source.sizes[one])
    )


def first_fork(joined: Joined) -> int | None:
    """Where a view should start: below any lone root, and any only child of that."""
    path: list[int | None] = [None]
    while len(below := children_of(joined, path[-1])) == 1 and below[0] not in path:
        path += below
    return path[-1] if below or len(path) < 3 else path[-2]


def path_to(taxonomy: "Taxonomy", at: int) -> list[int]:
    """From a root, by first parents."""
    path = [at]
    while above := [one for one in taxonomy.parents[[path[0]]].indices.tolist() if one not in path]:
        path.insert(0, above[0])
    return path


def _outline(paths: Sequence[Sequence[int]]) -> Iterator[tuple[int, int]]:
    """Each concept on these paths, with its depth, in the order of a tree."""
    branches: dict[int, list[Sequence[int]]] = {}
    for path in filter(None, paths):
        branches.setdefault(path[0], []).append(path[1:])
    for at, rests in branches.items():
        yield at, 0
        yield from ((one, depth + 1) for one, depth in _outline(rests))


def joined_trees(
    joined: Joined, focus: int | None, children: Sequence[int], link: str, *, narrow: bool = False
) -> str:
    """`link` is a URL that lacks only the number of the concept to go to."""
    layout = _NARROW if narrow else _WIDE
    source, target = joined.taxonomies
    top, spare = [] if focus is None else [focus], (ROWS - len(children)) // max(len(children), 1)
    paths = [
        top,
        *(
            [*top, one, *rest]
            for one in children
            for rest in [[], *([c] for c in children_of(joined, one)[:spare])]
        ),
    ]
    left, partner = list(_outline(paths)), joined.partners
    ends = [path_to(target, partner[at].target)[-_DEEPEST * 3 :] for at, _ in left if at in partner]
    wanted = {path[-1] for path in ends}
    # Of the ancestors, only those where paths part.
    onward: dict[int, set[int]] = {}
    for path in ends:
        for one, other in pairwise(path):
            onward.setdefault(one, set()).add(other)
    right = list(
        _outline([[at for at in path if at in wanted or len(onward[at]) > 1] for path in ends])
    )
    drawn = {at for at, _ in right}
    is_far = {other for path in ends for one, other in pairwise(path) if one not in drawn}
    place = {at: row for row, (at, _) in enumerate(right)}

    def letters(taxonomy: "Taxonomy", at: int, depth: int) -> int:
        """Return how much of a name fits after its indent, and before a branch's counts."""
        counts = 4 if narrow and taxonomy is source and taxonomy.sizes[at] > 1 else 0
        return layout.letters - layout.indent * min(depth, _DEEPEST) // 7 - counts

    def nodes(
        taxonomy: "Taxonomy", rows: list[tuple[int, int]], x: int, joined_ones: Any
    ) -> list[dict[str, Any]]:
        return [
            {
                "at": at,
                "x": x + layout.indent * min(depth, _DEEPEST),
                "y": row * _ROW,
                "depth": depth,
                "text": "… " * (taxonomy is target and depth > 0 and at in is_far)
                + excerpt(
                    taxonomy.concepts[at].words[0],
                    letters(taxonomy, at, depth),
                ),
                "words": ", ".join(taxonomy.concepts[at].words),
                "below": taxonomy.sizes[at] - 1,
                "matched": taxonomy is source and joined.matched_below[at],
                "is_joined": at in joined_ones,
            }
            for row, (at, depth) in enumerate(rows)
        ]

    context = {
        "link": link,
        "width": layout.width,
        "column": layout.column,
        "bend": (layout.column + layout.right - 10) // 2,
        "right": layout.right,
        "height": _ROW * max(len(left), len(right)),
        "sources": nodes(source, left, 0, partner),
        "targets": nodes(target, right, layout.right, wanted),
        "ties": [
            (row * _ROW, place[partner[at].target] * _ROW, partner[at].score)
            for row, (at, _) in enumerate(left)
            if at in partner
        ],
    }
    return render_to_string("hierarchies/trees.svg", context)
