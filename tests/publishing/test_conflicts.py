from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from lexmap.publishing.conflicts import conflicts
from lexmap.publishing.constraints import Edge
from lexmap.publishing.graph import Graph

IDS = "abcde"
NAMES = ["hypernym", "hypernym", "eq_synonym", "antonym", "holo_part"]
EDGES = st.builds(Edge, st.sampled_from(IDS), st.sampled_from(NAMES), st.sampled_from(IDS))


def is_consistent(edges):
    """The rules, checked over the whole graph with Warshall's closure."""

    def pairs(name):
        return {(edge.synset, edge.target) for edge in edges if edge.name == name}

    def closure(name):
        equal = pairs("eq_synonym")
        reach = pairs(name) | equal | {(b, a) for a, b in equal} | {(id, id) for id in IDS}
        for via, start, end in product(IDS, repeat=3):
            if (start, via) in reach and (via, end) in reach:
                reach.add((start, end))
        return reach

    above, wholes = closure("hypernym"), closure("holo_part")
    return not (
        any(edge.synset == edge.target for edge in edges)
        or any((b, a) in above for a, b in pairs("hypernym"))
        or any((b, a) in wholes for a, b in pairs("holo_part"))
        or any((a, b) in above or (b, a) in above for a, b in pairs("antonym"))
    )


@settings(max_examples=settings().max_examples * 4)
@given(st.lists(EDGES.map(Edge.canonical), min_size=6, max_size=14))
def test_a_relation_is_refused_exactly_if_the_whole_graph_would_contradict_itself(edges):
    accepted = []
    for edge in edges:
        graph = Graph(lambda _ids: {}, dict.fromkeys([*accepted, edge], True))
        is_refused = any(conflicts(graph, edge, "n", "n"))
        assert is_refused != is_consistent([*accepted, edge])
        accepted += [] if is_refused else [edge]
