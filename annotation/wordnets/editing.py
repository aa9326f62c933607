"""What editors do. Each action is one edit, which is checked whole and can be undone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from annotation.accounts.models import User
from annotation.wordnets.graphs import graph_of, word_classes
from annotation.wordnets.models import Edit, Fact, Lemma, Wordnet
from lexmap.arrays import fingerprint
from lexmap.errors import InputError, excerpt, require_one_of
from lexmap.lexicon import fold
from lexmap.publishing.conflicts import conflicts
from lexmap.publishing.constraints import CONSTRAINTS, INVERSES, NOT_APPLICABLE, Edge

REMOVED, PRESENT = "", "1"


class Slot(NamedTuple):
    synset: str
    kind: str
    key: str = ""


Values = Mapping[Slot, str | None]


class Editor:
    def __init__(self, wordnet: Wordnet, user: User) -> None:
        self.wordnet, self.user = wordnet, user
        self.has_edited = False  # an action that changes nothing makes no edit

    def add_words(self, synset: str, words: Iterable[str]) -> None:
        self._save(synset, {Slot(synset, Fact.WORD, fold(word)): word for word in words})

    def remove_words(self, synset: str, words: Iterable[str]) -> None:
        """A word that only an editor gave just goes. Any other is kept out from now on."""
        lemmas = self.wordnet.lemmas.filter(synset=synset).values_list("folded", flat=True)
        derived = set(lemmas.exclude(reason=Lemma.EDITOR))
        self._save(
            synset,
            {
                Slot(synset, Fact.WORD, key): REMOVED if key in derived else None
                for key in map(fold, words)
                if key in lemmas
            },
        )

    def restore_word(self, synset: str, word: str) -> None:
        """As it was before it was removed."""
        slot = Slot(synset, Fact.WORD, fold(word))
        if removal := self.wordnet.current_facts.filter(**slot._asdict(), value=REMOVED).first():
            self._save(synset, {slot: removal.before})

    def define(self, synset: str, text: str) -> None:
        self._save(synset, {Slot(synset, Fact.DEFINITION): text or None})

    def set_example(self, synset: str, text: str, *, is_present: bool) -> None:
        self._save(
            synset, {Slot(synset, Fact.EXAMPLE, fingerprint(text)): text if is_present else None}
        )

    def relate(self, edge: Edge, *, is_present: bool) -> None:
        require_one_of(edge.name, CONSTRAINTS if edge.target == NOT_APPLICABLE else INVERSES)
        with self._alone():
            stored = edge.canonical()
            # A change is stored only where it differs from what is inherited.
            is_inherited = edge in graph_of(self.wordnet.source, Fact.objects.none())
            value = None if is_present == is_inherited else PRESENT if is_present else REMOVED
            values = {Slot(*stored): value}
            if is_present:  # a target takes the place of “does not apply”
                values = {Slot(stored.synset, stored.name, NOT_APPLICABLE): None, **values}
            self._save(edge.synset, values)

    def add_concept(
        self, words: Sequence[str], pos: str, definition: str, hypernym: str = ""
    ) -> str:
        """Returns its id. That of a concept that was removed is never given again."""
        with self._alone():
            defined = self.wordnet.current_facts.filter(kind=Fact.DEFINITION, value=definition)
            if self.wordnet.lemmas.filter(
                folded__in=[fold(word) for word in words], synset__in=defined.values("synset")
            ).exists():
                raise InputError("A concept with this word and this definition is there already.")
            earlier = self.wordnet.facts.filter(kind=Fact.CONCEPT).values("synset").distinct()
            number = earlier.order_by().count() + 1
            while (
                self.wordnet.source.concepts.filter(key=(id := f"new-{number}-{pos}")).exists()
                or earlier.filter(synset=id).exists()
            ):
                number += 1
            values = {
                Slot(id, Fact.CONCEPT): pos,
                **{Slot(id, Fact.WORD, fold(word)): word for word in words},
                Slot(id, Fact.DEFINITION): definition,
            }
            self._save(id, values | ({Slot(id, "hypernym", hypernym): PRESENT} if hypernym else {}))
        return id

    def remove_concept(self, synset: str) -> None:
        with self._alone():
            facts = self._facts_about(synset)
            if Slot(synset, Fact.CONCEPT) not in facts:
                raise InputError("Only a concept that was added here can be removed.")
            self._save(synset, dict.fromkeys(facts))

    def undo(self, edit: Edit) -> None:
        with self._alone():
            facts = {Slot(one.synset, one.kind, one.key): one for one in edit.facts.all()}
            if Edit.objects.filter(undoes=edit).exists():
                raise InputError("This edit has been undone already.")
            if any(self._value(slot) != fact.value for slot, fact in facts.items()):
                raise _changed_since()
            self._save(edit.synset, {slot: fact.before for slot, fact in facts.items()}, edit)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """Two editors must not each add half of a cycle."""
        with transaction.atomic():
            Wordnet.objects.select_for_update().get(pk=self.wordnet.pk)
            yield

    def _value(self, slot: Slot) -> str | None:
        found = self.wordnet.current_facts.filter(**slot._asdict())
        return found.values_list("value", flat=True).first()

    def _facts_about(self, synset: str) -> list[Slot]:
        about = Q(synset=synset) | Q(kind__in=CONSTRAINTS, key=synset)
        return [
            Slot(*row)
            for row in self.wordnet.current_facts.filter(about).values_list(*Slot._fields)
        ]

    def _save(self, synset: str, values: Values, undoes: Edit | None = None) -> None:
        wordnet = self.wordnet
        with self._alone():
            before = {slot: self._value(slot) for slot in values}
            values = {slot: value for slot, value in values.items() if value != before[slot]}
            if not values:
                return
            # Undoing the newest edit gives back a state that stood, whatever the checks say of it.
            is_step_back = undoes is not None and undoes == wordnet.edits.first()
            edit = wordnet.edits.create(synset=synset, author=self.user, undoes=undoes)
            for slot, value in values.items():
                wordnet.facts.filter(**slot._asdict(), is_current=True).update(is_current=False)
                edit.facts.create(
                    wordnet=wordnet, **slot._asdict(), value=value, before=before[slot]
                )
            classes = self._check_concepts(values)
            if not is_step_back:
                self._check_relations(
                    [Edge(*slot) for slot in values if slot.kind in CONSTRAINTS], classes
                )
            self.has_edited = True
            for slot, value in values.items():
                if slot.kind == Fact.WORD:
                    key = {"synset": slot.synset, "folded": slot.key, "reason": Lemma.EDITOR}
                    wordnet.lemmas.filter(**key).delete()
                    if value:
                        wordnet.lemmas.create(
                            **key, word=value, pos=classes[slot.synset], origin=Lemma.EDITOR
                        )

    def _check_concepts(self, values: Values) -> dict[str, str]:
        """Refuse values that name a concept that is gone. Returns the concepts' word classes."""
        edges = {slot: Edge(*slot) for slot in values if slot.kind in CONSTRAINTS}
        named = {slot: {slot.synset} for slot in values}
        named |= {
            slot: {edge.synset, edge.target} - {NOT_APPLICABLE} for slot, edge in edges.items()
        }
        classes = word_classes(self.wordnet, set().union(*named.values()))
        for slot, value in values.items():
            if value is not None and (unknown := named[slot] - classes.keys()):
                raise InputError("There is no concept “{id}”.", id=excerpt(unknown.pop()))
            if value is None and slot.kind == Fact.CONCEPT and self._facts_about(slot.synset):
                raise _changed_since()
        return classes

    def _check_relations(self, edges: list[Edge], classes: dict[str, str]) -> None:
        """Refuse an edge that the wordnet cannot hold, unless its source has the same conflict."""
        graph = graph_of(self.wordnet.source, self.wordnet.current_facts)
        source = graph_of(self.wordnet.source, Fact.objects.none())
        for edge in edges:
            if edge not in graph:
                continue
            both = classes[edge.synset], classes.get(edge.target, "")
            inherited = set(conflicts(source, edge, *both) if edge in source else ())
            for conflict in conflicts(graph, edge, *both):
                if conflict not in inherited:
                    names = {"one": self._name(conflict.one), "other": self._name(conflict.other)}
                    raise InputError(conflict.template, **names)

    def _name(self, synset: str) -> str:
        """Return the source's words where there are any: an editor may still have to judge it."""
        own = self.wordnet.lemmas.filter(synset=synset).order_by("folded")
        concept = self.wordnet.source.concepts.filter(key=synset).first()
        return excerpt(str(concept or ", ".join(own.values_list("word", flat=True)) or synset))


def _changed_since() -> InputError:
    return InputError("A later edit builds on this one. Undo that first.")
