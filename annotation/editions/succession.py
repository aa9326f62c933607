"""How the senses of one edition go on in a later one."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from django.db.models import QuerySet

from annotation.common import bulk
from annotation.judging.proposals import proposed_sense
from annotation.resources.models import Concept, Resource, Word
from annotation.studies.models import Study
from lexmap.editions import definition_words
from lexmap.errors import InputError
from lexmap.formats.judgements import Proposal


def editions_since(old: Resource, new: Resource) -> list[Resource]:
    """From the one after `old` up to `new`."""
    chain = [new]
    while chain[0].previous and chain[0].previous != old:
        chain.insert(0, chain[0].previous)
    if not chain[0].previous:
        raise InputError(
            "“{edition}” is not a new edition of “{name}”.", edition=new.name, name=old.name
        )
    return chain


def earlier_editions(edition: Resource) -> list[Resource]:
    """Return the editions before this one, the latest first."""
    return [edition.previous, *earlier_editions(edition.previous)] if edition.previous else []


def latest_editions(dictionary: Resource) -> list[Resource]:
    """Return the later editions that have no later one themselves: one, unless the chain forks."""
    later = Resource.objects.ready().filter(previous=dictionary)
    return [latest for edition in later for latest in latest_editions(edition) or [edition]]


class Succession:
    """Senses are primary keys. For a few senses, `only` saves reading the whole dictionaries."""

    def __init__(self, old: Resource, new: Resource, only: Collection[int] | None = None) -> None:
        self.old, self.new, self.only = old, new, only
        steps: list[dict[int, int]] = []
        for edition in editions_since(old, new):
            senses = edition.concepts.exclude(earlier=None)
            if only is not None:
                senses = senses.filter(earlier__in=steps[-1].values() if steps else only)
            steps.append(dict(bulk.raw_rows(senses.values_list("earlier", "pk"))))
        self.same: dict[int, int] = steps[0]
        for step in steps[1:]:
            self.same = {first: step[last] for first, last in self.same.items() if last in step}

    def add_proposals(self, study: Study) -> None:
        """Copy the senses that the study's judges wrote to the new edition."""
        written = self._senses(self.old, self.only).exclude(author=None)
        rows = written.filter(ticks__judgement__item__study=study).values_list(
            "pk", "ticks__judgement__item__synset", "author", "words", "definition"
        )
        for pk, synset, author, words, definition in rows:
            proposal = Proposal(words[0], definition)
            self.same[pk] = proposed_sense(
                self.new.pk, Concept.objects.get(pk=synset), author, proposal
            )

    def kept(self, senses: Iterable[int]) -> list[int]:
        return [self.same[sense] for sense in senses if sense in self.same]

    def keeps(self, senses: Iterable[int]) -> bool:
        return all(sense in self.same for sense in senses)

    def added_beside(self, senses: Iterable[int]) -> list[int]:
        """The new senses of these old senses' words."""
        return list(dict.fromkeys(new for sense in senses for new in self._added.get(sense, ())))

    def reworded(self, senses: Iterable[int]) -> list[int]:
        """Those of these old senses that go on in other words, as they are in the new edition."""
        before, after = self._definitions
        return [
            self.same[sense]
            for sense in senses
            if sense in self.same
            and definition_words(before[sense])
            != definition_words(after.get(self.same[sense], before[sense]))
        ]

    @cached_property
    def _definitions(self) -> list[dict[int, str]]:
        later = None if self.only is None else self.same.values()
        return [
            dict(bulk.raw_rows(senses.values_list("pk", "definition")))
            for senses in (self._senses(self.old, self.only), self._senses(self.new, later))
        ]

    @staticmethod
    def _senses(edition: Resource, only: Collection[int] | None) -> QuerySet[Concept]:
        return edition.concepts.all() if only is None else Concept.objects.filter(pk__in=only)

    @cached_property
    def _added(self) -> dict[int, list[int]]:
        known, by_word = set(self.same.values()), defaultdict(list)
        beside: dict[int, list[int]] = defaultdict(list)
        fresh = Word.objects.filter(resource=self.new, concept__xref=False).order_by("concept")
        for text, sense in bulk.raw_rows(fresh.values_list("text", "concept")):
            if sense not in known:
                by_word[text].append(sense)
        old = Word.objects.filter(resource=self.old).order_by("text")
        for text, sense in bulk.raw_rows(old.values_list("text", "concept")):
            beside[sense] += by_word.get(text, ())
        return beside
