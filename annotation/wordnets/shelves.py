"""A wordnet's synsets in lists: all, those that a search finds, and those that need an editor."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.common import bulk
from annotation.judging.models import Relation
from annotation.resources.models import Supplement
from annotation.resources.search import with_relation
from annotation.wordnets.access import Visitor
from annotation.wordnets.graphs import graph_of, word_classes
from annotation.wordnets.lemmas import members, removal
from annotation.wordnets.models import Fact, Lemma, Wordnet
from annotation.wordnets.search import find_synsets
from lexmap.publishing.constraints import ABOVE, CONSTRAINTS, missing_constraints

Found = dict[str, str]  # a synset's id -> why it is listed
Places = Mapping[str, Any]  # a synset's id -> what it is sorted by


def _plain(keys: Iterable[str]) -> Found:
    return dict.fromkeys(keys, "")


def _synsets(lemmas: QuerySet[Lemma]) -> list[str]:
    return [
        key for (key,) in bulk.raw_rows(lemmas.order_by("synset").values_list("synset").distinct())
    ]


def _with_words(lemmas: QuerySet[Lemma]) -> Found:
    found: dict[str, dict[str, None]] = {}
    in_order = lemmas.order_by("synset", "folded", "word")
    for key, word in bulk.raw_rows(in_order.values_list("synset", "word")):
        found.setdefault(key, {})[word] = None
    return {key: ", ".join(words) for key, words in found.items()}


def _own(wordnet: Wordnet) -> Found:
    return _plain(wordnet.current_facts.filter(kind=Fact.CONCEPT).values_list("synset", flat=True))


def core_keys(wordnet: Wordnet) -> QuerySet[Any]:
    return wordnet.source.marks(Supplement.CORE).values_list("concept__key", flat=True)


def _bare_core(wordnet: Wordnet) -> Found:
    keys = core_keys(wordnet)
    return _plain(set(keys) - set(_synsets(members(wordnet).filter(synset__in=keys))))


def shared_senses(wordnet: Wordnet) -> QuerySet[Any]:
    linked = members(wordnet).exclude(sense=None).values("sense")
    return linked.annotate(synsets=Count("synset", distinct=True)).filter(synsets__gt=1)


def _shared(wordnet: Wordnet) -> Found:
    counts = dict(shared_senses(wordnet).values_list("sense", "synsets"))
    rows = bulk.raw_rows(
        members(wordnet).exclude(sense=None).values_list("sense", "synset", "word")
    )
    found: Found = {}
    for sense, key, word in sorted(
        (row for row in rows if row[0] in counts), key=lambda row: (-counts[row[0]], row)
    ):
        found.setdefault(key, f"{word} × {counts[sense]}")
    return found


def _most_shared_first(wordnet: Wordnet, keys: Collection[str]) -> Places:
    """Put a sense's synsets together. Removed words count, so that an edit moves nothing."""
    links = wordnet.lemmas.filter(relation=Relation.EXACT).exclude(sense=None)
    rows = bulk.raw_rows(links.order_by().values_list("sense", "synset").distinct())
    counts = Counter(sense for sense, _key in rows)
    places = dict.fromkeys(keys, (0, 0))
    for sense, key in rows:
        if key in places:
            places[key] = min(places[key], (-counts[sense], sense))
    return places


def _nouns_first(wordnet: Wordnet, keys: Collection[str]) -> Places:
    return dict.fromkeys(keys, "") | word_classes(wordnet, keys)


def _oldest_first(wordnet: Wordnet, keys: Collection[str]) -> Places:
    """new-9-n comes before new-10-n."""
    return {key: len(key) for key in keys}


def _incomplete(wordnet: Wordnet) -> Found:
    graph, lemmas = graph_of(wordnet.source, wordnet.current_facts), members(wordnet)
    classes = dict(bulk.raw_rows(lemmas.filter(pos__in=["n", "v"]).values_list("synset", "pos")))
    edited = {key for edge in graph.changes for key in (edge.synset, edge.target)}
    # Nearly every noun inherits a hypernym, and the database can say so without sending them.
    nouns = wordnet.source.concepts.filter(key__in=lemmas.filter(pos="n").values("synset"))
    placed = nouns.filter(with_relation(ABOVE)).values_list("key")
    doubtful = classes.keys() - ({key for (key,) in bulk.raw_rows(placed)} - edited)
    graph.load(doubtful)
    found: Found = {}
    for key in doubtful:
        names = missing_constraints(classes[key], graph.answered(key))
        if labels := [gettext(CONSTRAINTS[name].label) for name in names]:
            found[key] = ", ".join(labels)
    return found


def _unchecked(wordnet: Wordnet) -> Found:
    confirmed = members(wordnet).exclude(origin=Lemma.UNCHECKED)
    known = set(bulk.raw_rows(confirmed.values_list("synset", "folded")))
    waiting = wordnet.lemmas.filter(~removal(), origin=Lemma.UNCHECKED).order_by("synset", "folded")
    found: dict[str, list[str]] = {}
    for key, folded, word in bulk.raw_rows(waiting.values_list("synset", "folded", "word")):
        if (key, folded) not in known:
            found.setdefault(key, []).append(word)
    return {key: ", ".join(words) for key, words in found.items()}


def _provisional(wordnet: Wordnet) -> QuerySet[Lemma]:
    """Return the provisional links of words that nothing else makes members."""
    settled = members(wordnet).filter(synset=OuterRef("synset"), folded=OuterRef("folded"))
    return members(wordnet, provisional=True).filter(~Exists(settled), origin=Lemma.PROVISIONAL)


class Shelf(NamedTuple):
    label: Any
    find: Callable[[Wordnet], Found]
    heading: Any = ""  # of what it says about each synset
    # What it is sorted by before the id. A synset keeps its place when an edit takes it off.
    places: Callable[[Wordnet, Collection[str]], Places] | None = None


SHELVES = {
    "": Shelf(_("All"), lambda wordnet: _plain(_synsets(members(wordnet, provisional=True)))),
    "provisional": Shelf(
        _("Provisional words"), lambda wordnet: _plain(_synsets(_provisional(wordnet)))
    ),
    "core": Shelf(_("Core concepts without a word"), _bare_core),
    "shared": Shelf(
        _("One sense in several synsets"), _shared, _("Shared sense"), _most_shared_first
    ),
    "clash": Shelf(
        _("Word classes clash"),
        lambda wordnet: _with_words(members(wordnet).filter(clashes=True)),
        _("Of another word class"),
    ),
    "incomplete": Shelf(_("Missing constraints"), _incomplete, _("Missing"), _nouns_first),
    "unchecked": Shelf(_("Words to verify"), _unchecked, _("Not checked")),
    "own": Shelf(_("Added concepts"), _own, places=_oldest_first),
}


def shelf_in(data: Mapping[str, Any]) -> str:
    """Return the name of the list that a query or a form names."""
    return name if (name := data.get("only", "")) in SHELVES else ""


def listed(visitor: Visitor, shelf: str, text: str) -> Found:
    """Return what is on a shelf, or a search finds there. With no shelf, any synset is found."""
    wordnet = visitor.wordnet
    if text and not shelf:
        found = _plain(find_synsets(wordnet, text))
    else:
        there = SHELVES[shelf].find(wordnet)
        keys = find_synsets(wordnet, text) if text else _in_order(wordnet, shelf, there)
        found = {key: there[key] for key in keys if key in there}
    for key in visitor.hidden:
        found.pop(key, None)
    return found


def next_on(visitor: Visitor, shelf: str, key: str) -> str | None:
    """Return the synset that follows this one on a shelf, even if this one has left it."""
    there = SHELVES[shelf].find(visitor.wordnet).keys() - set(visitor.hidden)
    keys = _in_order(visitor.wordnet, shelf, there | {key})
    return next(iter(keys[keys.index(key) + 1 :]), None)


def _in_order(wordnet: Wordnet, shelf: str, keys: Collection[str]) -> list[str]:
    find_places = SHELVES[shelf].places
    return sorted(sorted(keys), key=find_places(wordnet, keys).__getitem__ if find_places else None)


def figures(wordnet: Wordnet) -> dict[str, Any]:
    lemmas, core = members(wordnet), core_keys(wordnet)
    by_class = dict(
        lemmas.values_list("pos").annotate(Count("synset", distinct=True)).order_by("pos")
    )
    return {
        "synsets": sum(by_class.values()),
        "by_class": sorted(by_class.items(), key=lambda item: -item[1]),
        "words": lemmas.values("folded").distinct().count(),
        "provisional": _provisional(wordnet).values("synset", "folded").distinct().count(),
        "core": core.count(),
        "covered": lemmas.filter(synset__in=core).values("synset").distinct().count(),
    }
