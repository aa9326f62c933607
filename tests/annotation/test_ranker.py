"""The ranker in a study: on the demo's sample, which is large enough to learn from."""

import csv
import re
import uuid
from dataclasses import replace

import numpy as np
import pytest
from django.test import Client
from django.urls import reverse

from annotation.accounts.people import add_user
from annotation.adjudication.links import study_links
from annotation.adjudication.models import Audit
from annotation.demo.building import SAMPLE
from annotation.jobs.models import Job
from annotation.jobs.queue import sweep
from annotation.jobs.work import run_job
from annotation.judging.answers import Answer, save_answer
from annotation.judging.assigning import next_assignment
from annotation.judging.cards import render_card
from annotation.judging.models import Judgement
from annotation.reports.filters import Filters
from annotation.reports.report import make_report
from annotation.resources.models import Resource
from annotation.runs import audits
from annotation.runs.models import Run
from annotation.runs.results import score_rows
from annotation.studies.models import Study
from annotation.studies.team import add_roles
from lexmap.errors import InputError
from lexmap.ranking.weights import starting_weights
from tests.support.world import BANK, SHORE, command, written

LINKS = set(map(tuple, csv.reader((SAMPLE / "links.tsv").read_text().splitlines(), delimiter="\t")))


def ranked(study="sample", *options):
    command("run", study, "--method", "ranker", "--encoder", "none", *options)
    return Run.objects.filter(study__name=study).last()


@pytest.fixture
def study(db):
    pair = "--languages", "en", "id"
    command("import", "wordnet", SAMPLE / "wordnet.tsv")
    command("import", "dictionary", SAMPLE / "dictionary.tsv", "--language", "id")
    command("import", "translations", SAMPLE / "translations.tsv", *pair)
    command("import", "corpus", SAMPLE / "corpus.en", SAMPLE / "corpus.id", *pair)
    command("study", "sample", "--synsets", SAMPLE / "synsets.txt", "--judges-per-synset", 1)
    study = Study.objects.get()
    add_roles(study, add_user("judge"), ["judge"])
    add_roles(study, add_user("owner"), ["owner"])
    return study


def judge(study, count, links=LINKS):
    """Answer the next synsets as the sample has them. Returns their cards."""
    keys, cards = dict(study.target.concepts.values_list("pk", "key")), []
    for _ in range(count):
        member = study.members.select_related("study").get(user__username="judge")
        member.study.refresh_from_db()
        item = (assignment := next_assignment(member)).item
        cards.append(render_card(member.study, assignment))
        right = [one for one in item.suggestions if (item.synset.key, keys[one]) in links]
        save_answer(member, item.pk, Answer(uuid.uuid4(), dict.fromkeys(right, "exact")))
    return cards


def f1(run):
    chosen = {(synset, sense) for synset, sense, _, selected in score_rows(run) if selected}
    links = {pair for pair in LINKS if pair[1] not in ("", "sense")}
    return 2 * len(chosen & links) / (len(chosen) + len(links))


def assist(study, run):
    Study.objects.update(ranking=run.file)
    sweep()


@pytest.mark.parametrize(
    ("gone", "least"), [([], 0.6), (["corpus"], 0.5), (["corpus", "translations"], 0)]
)
def test_it_works_from_the_first_minute_with_whatever_there_is(study, gone, least):
    Resource.objects.filter(kind__in=gone).update(ready=False)
    run = ranked()
    assert f1(run) > least and run.facts["fitted_on"] == 0
    assert all(0 < score < 1 for _, _, score, _ in score_rows(run))


def test_running_it_again_refits_the_same_run(study):
    before = ranked()
    assert ranked().file == before.file
    judge(study, 30)
    after = ranked()
    assert (Run.objects.count(), after.pk, after.facts["fitted_on"]) == (1, before.pk, 30)
    assert after.signature != before.signature


def test_a_synset_that_another_study_taught_is_still_scored_out_of_fold(study):
    command("study", "copy", "--synsets", SAMPLE / "synsets.txt")
    judge(study, 20)
    assert list(score_rows(ranked("copy", "--train", "sample"))) == list(score_rows(ranked()))
    first = study.items.get(position=0)
    before = list(score_rows(ranked("copy", "--train", "sample")))
    wrong = dict.fromkeys(first.suggestions, "exact")
    save_answer(study.members.get(user__username="judge"), first.pk, Answer(uuid.uuid4(), wrong))
    after, own = list(score_rows(ranked("copy", "--train", "sample"))), len(first.suggestions)
    assert after[:own] == before[:own] and after[own:] != before[own:]


def test_the_page_says_why(world):
    command("run", "pilot", "--method", "ranker", "--encoder", "none")
    page = world.client("researcher").get(world.url("synset", world.items[SHORE].pk))
    reasons = {row[0].sense.key: row[3] for row in page.context["rows"]}
    assert "its definition says what the synset's does" in reasons["tepi.1"][0]
    assert "other synsets compete for it more than usual" in reasons["bank.1"][1]


def test_wider_suggestions_find_what_the_list_lacks_and_say_how(world):
    command("study", "wider", "--synsets", world.files / "synsets.txt", "--wider", "--length", 4)
    rows = written(world, "export", "wider", "--format", "suggestions")
    origins = {(row["synset"], row["sense"]): row["origins"].split("|") for row in rows}
    assert (
        "nearest" in origins[SHORE, "pinggir.1"]
        and "translations" not in origins[SHORE, "pinggir.1"]
    )
    assert {"translations", "cognate"} <= set(origins[BANK, "bank.1"])
    assert len(rows) <= 12 and not any(sense == "lari.3" for _, sense in origins)


def test_an_assisted_study_serves_doubtful_synsets_first_and_refits_by_itself(study):
    assist(study, run := ranked())
    doubt = {}
    for synset, _, chance, _ in score_rows(run):
        doubt[synset] = doubt.get(synset, 0) + chance * (1 - chance)
    for item in study.items.all():
        doubt[item.synset.key] /= 5 + len(item.suggestions)
    judge(study, 25)
    served = [doubt[one.item.synset.key] for one in Judgement.objects.order_by("pk")]
    assert served == pytest.approx(sorted(doubt.values(), reverse=True)[:25])
    sweep()
    sweep()
    run_job(Job.objects.get(state="queued").pk)
    run = Run.objects.get()
    assert (run.facts["fitted_on"], Study.objects.get().ranking) == (25, run.file)
    assert make_report(study, Filters()).assisted == 25

    Study.objects.update(ranking="")
    sweep()
    assert all(item.turn == item.position for item in study.items.all())


def test_senses_that_stayed_folded_are_not_recorded_as_shown(study, monkeypatch):
    monkeypatch.setattr("annotation.judging.cards._NEVER_FOLDED", 1)
    monkeypatch.setattr("annotation.judging.cards._IN_VIEW", 0.1)
    assist(study, ranked())
    client = Client()
    client.force_login(study.members.get(user__username="judge").user)
    page = client.get(reverse("judge", args=[study.pk])).text
    unseen = re.findall(r'name="sense" value="(\d+)"', page.partition('class="folded"')[2])
    url = re.search(r'action="(\S+/answer/)"', page)[1]
    client.post(url, {"token": uuid.uuid4(), "none": "none", "unseen": unseen})
    judgement = Judgement.objects.get()
    assert len(judgement.shown) == len(judgement.item.suggestions) - len(unseen) < 5


@pytest.mark.parametrize("links", [LINKS, set()])
def test_links_are_accepted_only_if_a_blind_audit_shows_their_precision(study, links, monkeypatch):
    seeded = np.random.default_rng
    monkeypatch.setattr(np.random, "default_rng", lambda seed=0: seeded(seed))
    # On the small sample, the starting weights are sure of too few links for an audit.
    surer = {
        name: stages._replace(final=replace(stages.final, bias=stages.final.bias + 0.5))
        for name, stages in starting_weights().items()
    }
    monkeypatch.setattr("annotation.runs.ranking.starting_weights", lambda: surer)
    assist(study, run := ranked())
    owner = Client()
    owner.force_login(study.members.get(user__username="owner").user)
    page = owner.post(
        reverse("audits", args=[study.pk]), {"run": run.pk, "precision": 50, "size": 10}
    )
    assert page.status_code == 302, page.context["form"].errors
    audit = Audit.objects.get()
    with pytest.raises(InputError, match="has not shown"):
        audits.accept(audit)
    judge(study, len({item for item, _ in audit.sample}), links)
    assert not Judgement.objects.filter(assisted=True).exists()
    assert audits.finding_of(audit).judged == 10
    assert make_report(study, Filters()).synsets == 0  # the ranker chose these synsets
    study.items.update(wanted=2)
    assert audits.finding_of(audit).judged == 0  # one judge of two settles nothing
    study.items.update(wanted=1)
    owner.post(reverse("settle-audit", args=[study.pk, audit.pk]))
    automatic = [link for link in study_links(study) if link.origin == "automatic"]
    assert bool(automatic) == bool(links)
    last = study.items.order_by("-turn").values_list("pk", flat=True)
    assert {link.item for link in automatic} == set(last[: len({link.item for link in automatic})])
    assert all(link.judges == 0 and link.probability >= audit.threshold for link in automatic)
    assert ranked().facts["fitted_on"] == Judgement.objects.count()  # and no automatic link
