"""Starting, cancelling and accepting audits of a ranker's links."""

from importlib import import_module
from types import SimpleNamespace

import numpy as np
from django.apps import apps
from django.db import connection
from django.test import Client
from django.urls import reverse

from annotation.accounts.people import add_user
from annotation.adjudication.models import Audit
from annotation.common import array_files
from annotation.demo.building import SAMPLE
from annotation.studies.models import Study
from tests.support.deciding import fields_of, parse
from tests.support.world import BANK, RUN, SHORE, command

NEXT = "The judges get these synsets next."


def add_audit(world, synset, sense, **fields):
    """An audit of one link, which passes if that link is right."""
    item, sense = world.items[synset], world.senses[sense]
    world.study.items.filter(pk=item.pk).update(is_audited=True)
    return world.study.audits.create(
        author=world.users["owner"],
        precision=0.1,
        threshold=0.9,
        candidates=[[item.pk, sense, 0.9]],
        sample=[[item.pk, sense]],
        **fields,
    )


def audits_page(world):
    return world.client("owner").get(world.url("audits"))


def press(client, page, label, audit):
    """Press a button of one audit, on a page that may have been opened long ago."""
    url = reverse("settle-audit", args=[audit.study_id, audit.pk])
    [form] = parse(page).xpath(f"//form[@action='{url}']")
    [button] = form.xpath(f".//button[.='{label}']")
    return client.post(url, fields_of(form) | {button.get("name", "-"): ""}, follow=True)


def test_a_second_audit_waits_until_the_first_is_cancelled(db):
    command("import", "wordnet", SAMPLE / "wordnet.tsv")
    command("import", "dictionary", SAMPLE / "dictionary.tsv", "--language", "id")
    command("import", "translations", SAMPLE / "translations.tsv", "--languages", "en", "id")
    command("study", "sample", "--synsets", SAMPLE / "synsets.txt")
    command("run", "sample", "--method", "ranker", "--encoder", "none")
    study, client = Study.objects.get(), Client()
    run, url = study.runs.get(), reverse("audits", args=[study.pk])
    # On so small a sample the ranker is sure of too few links for an audit.
    arrays = dict(array_files.load(run.file))
    arrays["scores"] = np.full_like(arrays["scores"], 0.9)
    study.runs.update(file=array_files.save("runs/sure.npz", arrays))
    client.force_login(add_user("admin", admin=True))
    fields = {"run": run.pk, "precision": 50, "size": 10}

    def served_first():
        audited = study.items.filter(is_audited=True).count()
        return set(study.items.order_by("turn").values_list("pk", flat=True)[:audited])

    # A synset that a page held in ranked order, and gave back, can no longer be judged blind.
    once_ranked = study.items.exclude(suggestions=[]).first()
    study.assignments.create(item=once_ranked, judge=add_user("j"), state="released", assisted=True)
    client.post(url, fields)
    first = Audit.objects.get()
    assert once_ranked.pk not in {item for item, *_link in first.candidates}
    reply = client.post(url, fields)
    assert served_first() == {item for item, _ in first.sample}
    assert "An audit is still being judged" in reply.text and Audit.objects.count() == 1
    press(client, reply, "Cancel the audit", first)
    assert served_first() == set()
    page = client.post(url, fields, follow=True)
    assert served_first() == {item for item, _ in Audit.objects.latest("pk").sample}
    assert page.text.count(NEXT) == page.text.count("Cancelled") == 1


def test_cancelling_keeps_the_answers_and_keeps_them_out_of_the_rankers_score(world):
    audit = add_audit(world, BANK, "bank.1")
    world.judge("first", "bank.1")
    page = audits_page(world)
    assert "Cancel the audit" in page.text
    assert NEXT not in press(world.client("owner"), page, "Cancel the audit", audit).text
    item = world.study.items.get(is_audited=True)
    assert (item.synset.key, item.answered) == (BANK, 1)
    assert "Someone changed" in press(world.client("admin"), page, "Cancel the audit", audit).text


def test_an_audit_says_when_its_synsets_will_not_be_judged(world):
    add_audit(world, BANK, "bank.1")
    assert NEXT in audits_page(world).text
    Study.objects.update(is_paused=True)
    assert NEXT not in audits_page(world).text
    Study.objects.update(is_paused=False)
    for name in ("first", "second", "third"):
        world.judge(name, skip="on")
    assert "no judge is left for: 1" in audits_page(world).text


def test_a_stale_page_neither_replaces_nor_withdraws_what_another_owner_accepted(world):
    world.import_judgements()
    one, other = add_audit(world, BANK, "bank.1"), add_audit(world, SHORE, "tepi.1")
    owner, admin, stale = world.client("owner"), world.client("admin"), audits_page(world)
    press(admin, audits_page(world), "Accept the links", one)
    reply = press(owner, stale, "Accept the links", other)
    assert Audit.objects.get(is_accepted=True) == one and "Someone changed" in reply.text
    stale = audits_page(world)
    press(owner, reply, "Accept the links", other)
    assert "Someone changed" in press(admin, stale, "Withdraw the links", one).text
    assert Audit.objects.get(is_accepted=True) == other


def test_an_audit_that_an_earlier_version_abandoned_becomes_a_cancelled_one(world):
    abandoned = add_audit(world, RUN, "lari.1")
    world.study.items.update(is_audited=False)
    add_audit(world, BANK, "bank.1")
    migration = import_module("annotation.adjudication.migrations.0002_cancelled_audits")
    migration.mark_abandoned_audits(apps, SimpleNamespace(connection=connection))
    assert Audit.objects.get(is_cancelled=True) == abandoned
