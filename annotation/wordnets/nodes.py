"""Synsets as a wordnet's pages show them: with their words in both languages."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from django.http import Http404
from django.urls import reverse
from django.utils.http import urlencode

from annotation.wordnets.access import Visitor
from annotation.wordnets.graphs import source_rows, word_classes
from annotation.wordnets.lemmas import best_first, members, rows_of
from annotation.wordnets.models import Fact, Lemma


@dataclass
class Node:
    key: str
    url: str
    pos: str = ""
    source_words: list[str] = field(default_factory=list)  # none, for a concept of its own
    gloss: str = ""  # the source's
    words: list[str] = field(default_factory=list)
    provisional_words: list[str] = field(default_factory=list)  # not among those
    definition: str = ""  # the editors'
    is_hidden: bool = False  # from a judge who may still be asked about it
    remark: str = ""

    def __str__(self) -> str:
        return ", ".join(self.words or self.source_words) or self.key


def synset_url(wordnet_id: int, key: str, shelf: str = "", relation: str = "") -> str:
    """Return the address of a synset's page. The id is a parameter, because it may be any text.

    `shelf` is the list that led there, and `relation` the constraint that is being filled in.
    """
    given = {"id": key, "only": shelf, "relation": relation}
    query = {name: value for name, value in given.items() if value}
    return f"{reverse('wordnet-synset', args=[wordnet_id])}?{urlencode(query)}"


def nodes_of(
    visitor: Visitor, keys: Iterable[str], remarks: Mapping[str, str] | None = None
) -> dict[str, Node]:
    """In the order of the keys. One that does not exist has neither a class nor source words."""
    wordnet = visitor.wordnet
    nodes = {
        key: Node(key, synset_url(wordnet.pk, key), remark=(remarks or {}).get(key, ""))
        for key in keys
    }
    for key, *described in source_rows(wordnet.source, nodes, "pos", "words", "definition"):
        nodes[key].pos, nodes[key].source_words, nodes[key].gloss = described
    hidden = set(visitor.hidden.filter(synset__key__in=nodes))
    for key in hidden:
        nodes[key].is_hidden = True
    open = nodes.keys() - hidden
    seen = set()
    lemmas = rows_of(members(wordnet, provisional=True).filter(synset__in=open))
    for lemma in sorted(lemmas, key=best_first):
        if (lemma.synset, lemma.folded) not in seen:
            seen.add((lemma.synset, lemma.folded))
            node = nodes[lemma.synset]
            is_provisional = lemma.origin == Lemma.PROVISIONAL
            (node.provisional_words if is_provisional else node.words).append(lemma.word)
    facts = wordnet.current_facts.filter(synset__in=open, kind__in=[Fact.CONCEPT, Fact.DEFINITION])
    for key, kind, value in facts.values_list("synset", "kind", "value"):
        setattr(nodes[key], "pos" if kind == Fact.CONCEPT else "definition", value)
    return nodes


def node_of(visitor: Visitor, key: str) -> Node:
    if "\0" in key or not word_classes(visitor.wordnet, [key]):
        raise Http404
    return nodes_of(visitor, [key])[key]
