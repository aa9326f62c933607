"""Senses as a dictionary sets them. A card may hold hundreds, which a template is too slow for."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from annotation.common.tags import pos_name
from annotation.resources.models import Concept
from lexmap.lexicon import fold


class Sense(NamedTuple):
    pk: int
    words: list[str]
    definition: str
    examples: list[str]
    pos: str
    root: str
    homonym: str
    labels: list[str]
    author_id: int | None

    def entry(self) -> tuple[str, str, str, str]:
        return fold(", ".join(self.words)), self.root, self.homonym, self.pos


def senses_of(concepts: QuerySet[Concept]) -> list[Sense]:
    return [Sense(*row) for row in concepts.values_list(*Sense._fields)]


def in_dictionary_order(senses: Iterable[Sense], pos: str) -> list[Sense]:
    """By word, with the synset's word class first. It owes nothing to the study's own order."""
    return sorted(
        senses, key=lambda one: (one.pos != pos, one.pos not in ("", pos), one.entry(), one.pk)
    )


def numbered(senses: Iterable[Sense]) -> dict[int, int]:
    """Return each sense's number, from 1, by its primary key.

    People name senses by number in comments and notes, so every page numbers a synset's suggestions
    `in_dictionary_order`, whatever order it shows them in. A ranking changes with each refit.
    """
    return {sense.pk: number for number, sense in enumerate(senses, 1)}


def entries_html(
    senses: Sequence[Sense], ticks: Mapping[int, str], numbers: Mapping[int, int] | None = None
) -> SafeString:
    """Numbered checkboxes. Neighbours that define the same word go under one heading."""
    parts, numbers = [], numbers or numbered(senses)
    for _entry, neighbours in groupby(senses, Sense.entry):
        group = list(neighbours)
        lines = "".join(_line(sense, numbers[sense.pk], ticks.get(sense.pk)) for sense in group)
        parts.append(f'<fieldset class="word">{_heading(group[0])}{lines}</fieldset>')
    return mark_safe("\n".join(parts))


def _heading(sense: Sense) -> str:
    homonym = _tagged("<sup>{}</sup>", sense.homonym)  # it tells roots apart
    word = _tagged("<b>{}</b>", ", ".join(sense.words))
    pos = _tagged(' <i class="pos">{}</i>', pos_name(sense.pos))
    if sense.root:
        root = f'<span class="root">‹ {escape(sense.root)}{homonym}</span>'
        return f"<legend>{word}{pos} {root}</legend>"
    return f"<legend>{word}{homonym}{pos}</legend>"


def _line(sense: Sense, number: int, relation: str | None) -> str:
    labels = [_("proposed")] if sense.author_id else sense.labels
    text = "".join(_tagged('<span class="label">{}</span> ', label) for label in labels)
    text += escape(sense.definition or sense.words[0]) + _tagged(
        " <i>{}</i>", "; ".join(sense.examples)
    )
    checked = _tagged(' checked data-relation="{}"', relation or "")
    box = f'<input type="checkbox" name="sense" value="{sense.pk}"{checked}>'
    return f'<label class="sense">{box}<kbd>{number}</kbd><span>{text}</span></label>'


def _tagged(markup: str, text: str) -> str:
    return markup.format(escape(text)) if text else ""
