"""A new wordnet's relations: those that it inherits, with its editors' changes over them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

from lexmap.publishing.constraints import ABOVE, BELOW, NOT_APPLICABLE, Edge, targets
from lexmap.publishing.relations import Relations, exported_names, inverse_names


class Graph:
    def __init__(
        self,
        inherited: Callable[[Collection[str]], Mapping[str, Relations]],
        changes: Mapping[Edge, bool],
    ) -> None:
        """`inherited` looks synsets up, many at a time. A change adds its edge, or removes it."""
        self._inherited, self.changes = inherited, changes
        self._known: dict[str, Relations] = {}
        self._tops: set[str] = set()
        self._changes_of: dict[str, dict[Edge, bool]] = defaultdict(dict)
        for edge, is_present in changes.items():
            for one in [edge] if edge.target == NOT_APPLICABLE else [edge, edge.inverse()]:
                self._changes_of[one.synset][one] = is_present

    def load(self, ids: Iterable[str]) -> None:
        if new := set(ids) - self._known.keys():
            found = self._inherited(new)
            self._known.update((id, self._changed(id, found.get(id, {}))) for id in new)
            self._tops.update(
                id for id, own in found.items() if targets(own, BELOW) and not targets(own, ABOVE)
            )

    def _changed(self, id: str, inherited: Relations) -> Relations:
        if id not in self._changes_of:
            return inherited
        relations = dict(inherited)
        for (_, name, target), is_present in self._changes_of[id].items():
            others = [one for one in relations.get(name, ()) if one != target]
            relations[name] = others + [target] * is_present
        return {name: found for name, found in relations.items() if found}

    def __getitem__(self, id: str) -> Relations:
        if id not in self._known:
            self.load([id])
        return self._known[id]

    def __contains__(self, edge: Edge) -> bool:
        return edge.target in self[edge.synset].get(edge.name, ())

    def answered(self, id: str) -> set[str]:
        """The relations that a synset has. The top of an inherited tree needs no hypernym."""
        return {*self[id], *ABOVE[: id in self._tops]}

    def reached(self, starts: Iterable[str], names: Collection[str]) -> set[str]:
        """By one or more steps."""
        seen, level = set[str](), set(starts)
        while level:
            self.load(level)
            level = {id for one in level for id in targets(self[one], names)} - seen
            seen |= level
        return seen

    def path_from_top(self, id: str) -> list[str]:
        """Down to the synset's hypernym, by the first hypernym of each."""
        path = [id]
        while above := [one for one in targets(self[path[0]], ABOVE) if one not in path]:
            path.insert(0, above[0])
        return path[:-1]

    def published(self, worded: Collection[str]) -> dict[str, Relations]:
        """The relations among the synsets that have words, each with its inverse.

        A hypernym without words gives way to the nearest ones above it that have some. Only what
        an editor has related to a synset with words is kept without words of its own.
        """
        added = [edge for edge, is_present in self.changes.items() if is_present]
        kept = {*worded}
        for synset, _, target in added:
            if target != NOT_APPLICABLE and (synset in worded or target in worded):
                kept |= {synset, target}
        self.reached(kept, ABOVE)  # loads them level by level
        known, inverses = exported_names(), inverse_names()
        edges: dict[str, dict[str, set[str]]] = {id: defaultdict(set) for id in sorted(kept)}
        for id in edges:
            for name, found in self[id].items():
                if name not in known:
                    continue
                for target in self._nearest(found, kept) if name in ABOVE else found:
                    if target in kept and target != id:
                        edges[id][name].add(target)
                        if name in inverses:
                            edges[target][inverses[name]].add(id)
        return {id: {name: sorted(own[name]) for name in sorted(own)} for id, own in edges.items()}

    def _nearest(self, hypernyms: Iterable[str], kept: Collection[str]) -> set[str]:
        seen = level = set(hypernyms) - {NOT_APPLICABLE}
        while level:
            level = {
                id for one in level if one not in kept for id in targets(self[one], ABOVE)
            } - seen
            seen = seen | level
        return seen
