"""A study's links: by its rule, except where an adjudicator has decided.

A link is settled once the judges still to come cannot overturn it, or by a decision. Until then
it is provisional. The judges to come are those that the study asks for, whether or not anybody is
there to come: one tick of three is no majority because the others skipped, left or were never
invited. The owner settles such links by asking for fewer judges, or an adjudicator by deciding.
"""

from collections import Counter
from itertools import compress
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet, Sum
from django.db.models.functions import Greatest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.adjudication.models import Decision
from annotation.common import bulk
from annotation.judging.models import Relation
from annotation.judging.panels import StudyPanel, counted_answers, load_panel
from annotation.resources.models import Concept
from annotation.studies.models import Item, LinkRule, Study
from lexmap import __version__
from lexmap.arrays import Bools, Floats, fingerprint, paired, positions, unpaired
from lexmap.evaluation.consensus import accepted, settled, support
from lexmap.formats.results import Column, Table

ADJUDICATED = "adjudicated"
AUTOMATIC = "automatic"
ORIGIN_NAMES = {
    AUTOMATIC: gettext_lazy("automatic"),
    ADJUDICATED: gettext_lazy("adjudicated"),
    LinkRule.MAJORITY: gettext_lazy("majority"),
    LinkRule.UNANIMITY: gettext_lazy("unanimity"),
    LinkRule.DAWID_SKENE: "Dawid-Skene",
}
# How many answers a synset will have in the end. That is its quota, unless imported answers went
# past it, or it was lowered while judges still held the synset.
_QUOTA = Greatest("wanted", "taken")


class Link(NamedTuple):
    item: int
    sense: int
    relation: str
    origin: str  # adjudicated, automatic, or the rule
    votes: int
    judges: int  # whose answers count so far
    probability: float = np.nan  # under Dawid-Skene, or by the ranker
    adjudicator: str = ""
    to_come: int = 0  # judges that a link by the rule still waits for, settled or not
    provisional: bool = False


def standing_decisions(study: Study) -> QuerySet[Decision]:
    return Decision.objects.filter(item__study=study, case__isnull=False)


def linked_suggestions(study: Study, judged: StudyPanel) -> Bools:
    """Return which of the panel's suggestions are exact links by the answers so far.

    Provisional links count: this is for scoring and training, where a suggestion that is left out
    would be taken for a wrong one. Whatever is published comes from `study_links`.
    """
    decided = dict(standing_decisions(study).values_list("item", "ticks"))
    chosen = [
        (item, sense)
        for item, ticks in decided.items()
        for sense, relation in ticks
        if relation == Relation.EXACT
    ]
    by_rule = accepted(support(judged.panel, study.link_rule), study.link_rule)
    overridden = np.isin(unpaired(judged.keys)[0], list(decided))
    return np.where(
        overridden, np.isin(judged.keys, paired(*np.reshape(chosen, (-1, 2)).T)), by_rule
    )


def links_state(study: Study) -> str:
    """Return a digest that changes whenever `study_links` may give something else."""
    return fingerprint(
        study.items.aggregate(revisions=Sum("revision"), quotas=Sum(_QUOTA)),
        [study.judges_per_synset, study.overlap_percent, study.overlap_judges],
        study.link_rule,
        list(study.audits.filter(is_accepted=True).values_list("pk", flat=True)),
    )


def study_links(study: Study, only: Item | None = None, *, provisional: bool = False) -> list[Link]:
    """Return the settled links in the study's order, and the provisional ones too if asked."""
    every = answers = counted_answers(study)
    standing = standing_decisions(study)
    if only:
        answers, standing = answers.filter(item=only), standing.filter(item=only)
    # The model needs every answer, even for one synset.
    judged = load_panel(study, every if study.link_rule == LinkRule.DAWID_SKENE else answers)
    judges = dict(zip(judged.items.tolist(), judged.panel.judges.tolist(), strict=True))
    ticks = answers.filter(judgement__ticks__isnull=False).values_list(
        "item", "judgement__ticks__sense", "judgement__ticks__relation"
    )
    votes = Counter(bulk.raw_rows(ticks))
    decisions = list(standing.values_list("item", "ticks", "adjudicator__username"))
    links = [
        Link(
            item,
            sense,
            relation,
            ADJUDICATED,
            votes[item, sense, relation],
            judges[item],
            np.nan,
            name,
        )
        for item, chosen, name in decisions
        for sense, relation in chosen
    ]
    decided = {item for item, *_rest in decisions}
    undecided = {key: count for key, count in votes.items() if key[0] not in decided}
    items = study.items.filter(pk=only.pk) if only else study.items.all()
    quotas = dict(bulk.raw_rows(items.values_list("pk", _QUOTA)))
    by_rule = _by_rule(study, judged, undecided, judges, quotas)
    links += [link for link in by_rule if provisional or not link.provisional]
    links += [
        Link(item, sense, Relation.EXACT.value, AUTOMATIC, 0, 0, probability)
        for candidates in study.audits.filter(is_accepted=True).values_list("candidates", flat=True)
        for item, sense, probability in candidates
        if not (judges[item] or item in decided) and (not only or item == only.pk)
    ]
    place = {item: at for at, item in enumerate(judges)}
    return sorted(links, key=lambda link: (place[link.item], link.sense))


def count_provisional(study: Study) -> int:
    """Return how many links `study_links` leaves out unless it is asked for them."""
    if not study.items.filter(answered__gt=0, answered__lt=_QUOTA).exists():
        return 0
    return sum(link.provisional for link in study_links(study, provisional=True))


def _by_rule(
    study: Study,
    judged: StudyPanel,
    votes: dict[tuple[int, int, str], int],
    judges: dict[int, int],
    quotas: dict[int, int],
) -> list[Link]:
    """Return the links that the votes so far make, each marked as provisional or not."""
    rule, items = study.link_rule, [item for item, _sense, _relation in votes]
    counts = np.array(list(votes.values()), np.int64)
    answered = np.array([max(judges[item], 1) for item in items], np.int64)
    to_come = np.maximum(np.array([quotas[item] for item in items], np.int64) - answered, 0)
    at = positions(judged.keys, paired(items, [key[1] for key in votes]))
    shown_to_all = at >= 0
    exact = np.array([key[2] == Relation.EXACT for key in votes], bool)
    shares: Floats = counts / answered
    # The model knows only exact ticks on suggestions. Other relations go by majority.
    modelled = shown_to_all & exact & (rule == LinkRule.DAWID_SKENE)
    if modelled.any():
        shares[modelled] = support(judged.panel, rule)[at[modelled]]
    # A suggestion that a judge was not shown, say because it stayed folded away, lacks just their
    # tick. A sense that was added is a link only if each judge added it.
    suggested = shown_to_all.copy()
    suggested[~shown_to_all] = _are_suggestions(list(compress(votes, ~shown_to_all)))
    linked = np.where(suggested, accepted(shares, rule), counts == answered)
    counted = LinkRule.UNANIMITY if rule == LinkRule.UNANIMITY else LinkRule.MAJORITY
    by_count = np.where(suggested | (answered == 1), counted, LinkRule.UNANIMITY)
    origins = np.where(modelled, rule, by_count)
    needs_everyone = (origins != LinkRule.MAJORITY) | ~suggested
    provisional = ~settled(counts, answered, to_come, needs_everyone)
    columns = linked, origins, np.where(modelled, shares, np.nan), to_come, provisional
    return [
        Link(item, sense, relation, origin, count, judges[item], probability, "", *status)
        for ((item, sense, relation), count), is_link, origin, probability, *status in zip(
            votes.items(), *(column.tolist() for column in columns), strict=True
        )
        if is_link
    ]


def _are_suggestions(ticks: list[tuple[int, int, str]]) -> list[bool]:
    """Return whether each tick's sense is among its item's suggestions."""
    suggestions: dict[int, list[int]] = {}
    for ids in bulk.id_lists({item for item, _sense, _relation in ticks}):
        suggestions.update(Item.objects.filter(pk__in=ids).values_list("pk", "suggestions"))
    return [sense in suggestions[item] for item, sense, _relation in ticks]


def links_table(study: Study, *, provisional: bool = False) -> Table:
    """Return the settled links; with `provisional`, all, and two columns that tell them apart."""
    synsets = dict(study.items.values_list("pk", "synset__key"))
    links, senses = study_links(study, provisional=provisional), {}
    for chunk in bulk.id_lists({link.sense for link in links}):
        senses.update(
            {
                pk: (key, ", ".join(words))
                for pk, key, words in Concept.objects.filter(pk__in=chunk).values_list(
                    "pk", "key", "words"
                )
            }
        )
    columns = [
        Column("synset", _("Synset")),
        Column("sense", _("Sense")),
        Column("word", _("Word")),
        Column("relation", _("Relation")),
        Column("origin", _("Origin")),
        Column("votes", _("Votes")),
        Column("judges", _("Judges")),
        Column("probability", _("Probability")),
        Column("adjudicator", _("Adjudicator")),
    ]
    if provisional:
        columns += [Column("to_come", _("Judges to come")), Column("status", _("Status"))]
    rows = [
        (
            *(synsets[link.item], *senses[link.sense], link.relation, link.origin),
            *(link.votes, link.judges, link.probability, link.adjudicator),
            *(link.to_come, "provisional" if link.provisional else "settled"),
        )[: len(columns)]
        for link in links
    ]
    chosen = f"links:{study.link_rule}" + ("|provisional:included" if provisional else "")
    signature = f"{study.signature}|{chosen}|lexmap:{__version__}"
    return Table(_("Links"), columns, rows, signature=signature)
