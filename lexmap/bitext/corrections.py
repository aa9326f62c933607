"""What a person can do to groups of sentences. No sentence is lost, or changes its place."""

from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from functools import partial

Sides = tuple[list[str], list[str]]
Cut = tuple[int, int]  # the sentences before it, on each side
Span = tuple[Cut, Cut]  # a group, from its start to its end


def _join(before: Sides, own: Sides, after: Sides) -> list[Sides]:
    return [before, (own[0] + after[0], own[1] + after[1])]


def _split(before: Sides, own: Sides, after: Sides) -> list[Sides]:
    """The first sentences from the rest, or one pair into two sentences with no partner."""
    if len(own[0]) == len(own[1]) == 1:
        return [before, (own[0], []), ([], own[1]), after]
    return [before, (own[0][:1], own[1][:1]), (own[0][1:], own[1][1:]), after]


def _up(side: int, before: Sides, own: Sides, after: Sides) -> list[Sides]:
    before[side].extend(own[side][:1])
    del own[side][:1]
    return [before, own, after]


def _down(side: int, before: Sides, own: Sides, after: Sides) -> list[Sides]:
    after[side][:0] = own[side][-1:]
    del own[side][-1:]
    return [before, own, after]


CORRECTIONS: dict[str, Callable[[Sides, Sides, Sides], list[Sides]]] = {
    "join": _join,
    "split": _split,
    **{f"up-{side}": partial(_up, side) for side in (0, 1)},
    **{f"down-{side}": partial(_down, side) for side in (0, 1)},
}


def corrected(action: str, before: Sides, own: Sides, after: Sides) -> list[Sides]:
    """What takes the place of a group and its neighbours. One that does not exist is empty."""
    copies = ((list(one), list(other)) for one, other in (before, own, after))
    return [group for group in CORRECTIONS[action](*copies) if any(group)]


def path_through(cuts: Sequence[Cut], wanted: Iterable[Span]) -> tuple[list[Cut], list[Span]]:
    """Return the cuts changed so as to have the wanted groups, and those groups.

    A wanted group is left out if it crosses an earlier one. All cuts that cross none are kept.
    """
    kept: list[Span] = []
    for span in wanted:
        if (at := _place_among(kept, span)) is not None:
            kept.insert(at, span)
    free = {cut for cut in cuts if _place_among(kept, (cut, cut)) is not None}
    return sorted(free.union(*kept)), kept


def _place_among(spans: Sequence[Span], new: Span) -> int | None:
    """Return where it belongs among groups that are in order, or None if it crosses one."""
    at = bisect(spans, new)
    follows = at == 0 or _precedes(spans[at - 1][1], new[0])
    precedes = at == len(spans) or _precedes(new[1], spans[at][0])
    return at if follows and precedes else None


def _precedes(first: Cut, second: Cut) -> bool:
    return first[0] <= second[0] and first[1] <= second[1]
