from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from annotation.accounts.models import User
from annotation.adjudication.deciding import decide
from annotation.judging.models import Assignment, Judgement
from annotation.reports.filters import Filters
from annotation.reports.progress import progress_of, team_table, work_table
from annotation.reports.report import make_report
from annotation.runs.models import Run
from annotation.studies.models import Invitation, Item, Study
from annotation.studies.rules import set_quotas
from tests.support.world import BANK, RUN, SHORE, command

PASSWORD = "a long enough secret"


def invitation(world, places=1):
    fields = {"invite-roles": "judge", "invite-places": places, "invite-days": 7}
    world.client("owner").post(world.url("invite"), fields)
    return Invitation.objects.latest("pk").get_absolute_url()


def join(link, name):
    client = Client()
    return client, client.post(link, {"username": name, "password": PASSWORD})


def make_known(world, synset, purpose, *senses):
    item = Item.objects.get(pk=world.items[synset].pk)
    ticks = {world.senses[key]: "exact" for key in senses}
    decide(
        item, world.users["owner"], ticks, seen_revision=item.revision, note="Why", purpose=purpose
    )


def test_an_invitation_lets_as_many_in_as_it_has_places(world):
    link = invitation(world, places=2)
    client, _ = join(link, "new")
    assert client.get(world.url("judge")).status_code == 200
    client.post(link)  # a second time takes no place
    world.client("outsider").post(link)
    assert world.member("outsider").roles == ["judge"]
    assert join(link, "late")[1].status_code == 410
    assert not User.objects.filter(username="late").exists()


def test_an_expired_revoked_or_guessed_invitation_lets_nobody_in(world, monkeypatch):
    revoked = invitation(world)
    world.client("owner").post(world.url("revoke", Invitation.objects.get().pk))
    link = invitation(world)
    assert [join(one, "new")[1].status_code for one in (revoked, link[:-2] + "x/")] == [410, 410]
    later = timezone.now() + timedelta(days=8)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert join(link, "new")[1].status_code == 410


def test_an_owner_resets_only_accounts_that_their_invitation_made(world):
    join(invitation(world), "new")
    new = User.objects.get(username="new")

    def reset(user):
        url = world.url("change-member", user.pk)
        return world.client("owner").post(url, {"reset": 1}, follow=True)

    assert "/password/" in reset(new).context["secret"]
    assert reset(world.users["first"]).status_code == 403
    command("study", "other")
    command("user", "new", "--study", "other")
    assert reset(new).status_code == 403


def test_the_overlap_is_an_exact_share_and_a_larger_one_keeps_the_smaller(world):
    dictionary, study = world.study.target, world.study
    for position in range(3, 200):
        synset = dictionary.concepts.create(key=position, words=["x"], definition="x")
        study.items.create(
            synset=synset, position=position, turn=position, suggestions=[], wanted=2
        )
    shares = []
    for study.overlap_percent in (10, 25):
        set_quotas(study, study.items.all())
        shares.append(set(study.items.filter(wanted=5).values_list("pk", flat=True)))
    assert [len(share) for share in shares] == [20, 50] and shares[0] < shares[1]


def test_a_judgement_names_the_guidelines_that_the_judge_had(world):
    for text in ("Be *exact*.", "Be *exact*.", "<script>x</script> [a](javascript:x)"):
        world.client("owner").post(world.url("guidelines"), {"text": text})
    assert [one.version for one in world.study.guidelines.all()] == [2, 1]
    world.serve("first")
    sent = world.answer("first", BANK, guideline=1, read=1).json()["guideline"]
    assert "&lt;script&gt;" in sent and "href" not in sent
    assert Judgement.objects.get().guideline_version == 1
    assert "guideline" not in world.answer("first", BANK, guideline=2, read=2).json()


def test_practice_comes_first_to_everyone_and_stays_out_of_kappa(world):
    make_known(world, RUN, "practice", "lari.1")
    for name in ("first", "second", "third"):
        assert "Why" in world.client(name).get(world.url("judge")).text
        assert world.judge(name, "lari.2") == RUN
    assert world.serve("first") == BANK
    assert make_report(world.study, Filters()).synsets == 0


def test_a_check_looks_like_any_synset_and_scores_the_judge(world):
    Study.objects.update(check_every=1)
    make_known(world, RUN, "check", "lari.1")
    for name, sense in [("first", "lari.1"), ("second", "lari.2")]:
        assert world.judge(name) == BANK
        page = world.client(name).get(world.url("judge")).text
        assert "move fast" in page and "Why" not in page and "data-expected" not in page
        world.judge(name, sense)
    rows = {row[0]: row for row in team_table(world.study).rows}
    assert [
        (rows[name][1], rows[name][6], rows[name][7].value) for name in ("first", "second")
    ] == [
        (1, 1, 1),
        (1, 1, 0),
    ]
    assert make_report(world.study, Filters()).synsets == 1


def test_an_assisted_study_ranks_the_senses_and_marks_the_judgements(world):
    scores = world.write("s.tsv", f"synset,sense,score\n{BANK},tepi.2,9\n{BANK},bank.2,1\n")
    command("import", "run", scores, "--study", "pilot")
    world.judge("second", "bank.1")
    world.client("owner").post(world.url("rules"), world.rules(ranking=Run.objects.get().pk))
    page = world.client("first").get(world.url("judge")).text
    assert page.index("luar kain") < page.index("darah") < page.index("menyimpan uang")
    world.client("owner").post(world.url("rules"), world.rules(ranking=""))
    world.judge("first", "bank.1")  # the ranking was seen, whatever the study is now
    assert [one.assisted for one in Judgement.objects.order_by("pk")] == [False, True]
    assert make_report(world.study, Filters()).assisted == 1


@pytest.mark.parametrize(("why", "paused"), [("held", False), ("paused", True)])
def test_a_judge_is_told_why_there_is_no_synset(world, why, paused):
    Item.objects.update(wanted=1)
    for have in ([], [BANK], [BANK, SHORE]):
        world.serve("first", have)
    Study.objects.update(is_paused=paused)
    assert world.client("second").post(world.url("prefetch"), {"more": 1}).json()["why"] == why


def test_pace_and_time_to_finish(world):
    for seconds in (2, 4, 30):
        world.judge("first", seconds=seconds)
    Assignment.objects.filter(item__position=0).update(answered_at=timezone.now() - timedelta(2))
    progress = progress_of(world.study)
    assert (progress.given, progress.needed, progress.median_seconds) == (3, 6, 4)
    assert (progress.per_day, progress.days_left) == (1, 3)


def test_the_work_report_pays_a_synset_once_and_imports_not_at_all(world):
    world.judge("first", seconds=1800)
    may = datetime(2020, 5, 31, 23, tzinfo=UTC)
    Assignment.objects.update(answered_at=may)
    Judgement.objects.update(created=may)
    world.answer("first", BANK, "bank.1", seconds=900)
    world.judge("first", skip="true")
    world.import_judgements(f"judge,synset,sense\nsecond,{RUN},\n")
    assert work_table(world.study).rows == [
        ["2020-05", "first", 1, 0, 0, 0, 0, 0.5],
        [f"{timezone.now():%Y-%m}", "first", 0, 0, 0, 1, 1, 0.25],
    ]
