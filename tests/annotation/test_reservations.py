"""Synsets that judges hold ahead, and those with a known answer."""

from datetime import timedelta

from django.utils import timezone

from annotation.adjudication.deciding import decide
from annotation.judging.assigning import next_assignment
from annotation.judging.models import Assignment, Judgement
from annotation.judging.places import release_expired
from annotation.reports.progress import progress_of
from annotation.studies.models import Item, Study
from tests.support.judging import JudgesPage, long_study
from tests.support.world import BANK, RUN, SHORE


def use_as(world, item, purpose):
    item = Item.objects.get(pk=item.pk)
    decide(item, world.users["owner"], {}, seen_revision=item.revision, purpose=purpose)


def assert_counts_are_right(study):
    for item in study.items.prefetch_related("assignments"):
        states = [one.state for one in item.assignments.all() if one.purpose == "real"]
        assert item.answered == states.count("answered")
        assert item.taken == item.answered + states.count("reserved") <= item.wanted


def test_a_judge_may_hold_twenty_synsets_ahead_but_not_the_whole_study(world):
    study, held = long_study(world, 30), []
    while assignment := next_assignment(study.members.get(user=world.users["first"]), held):
        held.append(assignment.item_id)
    assert 21 <= len(held) < 30


def test_spares_go_to_a_judge_who_has_nothing_else_the_furthest_first(world):
    study = long_study(world, 22)
    first, second = (JudgesPage(world, name, study) for name in ("first", "second"))
    assert first.fill() == list(range(21))
    assert second.fill() == [20, 21]  # only what it needs now
    while second.ahead:
        second.answer(second.ahead[0], more=1)
    assert first.answer(0)["order"] == [str(first.ids[at]) for at in (1, 2)]
    assert progress_of(study).given == 20
    assert_counts_are_right(study)


def test_an_answer_after_a_long_time_offline_takes_the_place_of_a_spare(world):
    study = long_study(world, 12)
    first, second = (JudgesPage(world, name, study) for name in ("first", "second"))
    first.fill()
    Assignment.objects.update(expires=timezone.now() - timedelta(seconds=1))
    release_expired()
    second.fill()
    for position in (0, 7):
        first.answer(position)
    answered = study.assignments.exclude(judgement=None).order_by("item__position")
    assert [one.state for one in answered] == ["late", "answered"]  # 0 is on the other's screen
    assert_counts_are_right(study)


def test_spares_are_held_for_as_long_as_the_judge_works(world):
    page = JudgesPage(world, "first", long_study(world, 5))
    page.fill()
    Assignment.objects.update(expires=timezone.now() + timedelta(minutes=1))
    page.answer(0)
    assert not Assignment.objects.filter(expires__lt=timezone.now() + timedelta(minutes=58))


def test_a_new_order_practice_and_a_pause_do_not_wait_for_the_spares(world):
    study = long_study(world, 12)
    page = JudgesPage(world, "first", study)
    page.fill(8)
    study.items.filter(position=11).update(turn=0)  # as an audit does
    study.members.update(frontier=0)
    page.answer(0, more=1)
    assert page.ahead[:2] == [11, 1]

    use_as(world, study.items.get(position=5), "practice")
    assert "data-expected" in page.answer(11, more=1)["card"]
    assert page.ahead[:2] == [5, 1]

    Study.objects.update(is_paused=True)
    page.answer(5, more=1)
    assert page.ahead == [1, 2]
    assert_counts_are_right(study)


def test_spares_beyond_a_lowered_quota_are_given_back(world):
    study = long_study(world, 4, judges_per_synset=2)
    first, second = (JudgesPage(world, name, study) for name in ("first", "second"))
    assert first.fill() == second.fill()
    study.items.update(wanted=1)
    assert second.fill() == [3]
    assert_counts_are_right(study)


def test_the_answers_to_a_check_count_once_it_is_made_ordinary(world):
    Study.objects.update(check_every=1)
    world.study.refresh_from_db()
    use_as(world, world.items[RUN], "check")
    for name in ("first", "second"):
        assert [world.judge(name) for _ in range(3)] == [BANK, RUN, SHORE]
    use_as(world, world.items[RUN], "real")
    progress = progress_of(world.study)
    assert (progress.given, progress.needed) == (6, 6)
    assert_counts_are_right(world.study)


def test_former_practice_fills_only_its_places_and_an_answer_after_feedback_is_assisted(world):
    use_as(world, world.items[RUN], "practice")
    for name in ("first", "second", "third"):
        world.judge(name, "lari.2")
    world.answer("second", RUN)
    use_as(world, world.items[RUN], "real")
    assert Item.objects.get(pk=world.items[RUN].pk).answered == 2
    assert [one.assisted for one in Judgement.objects.order_by("pk")] == [False] * 3 + [True]
    assert_counts_are_right(world.study)


def test_checks_are_served_when_the_ordinary_synsets_run_out(world):
    for synset in (BANK, SHORE):
        use_as(world, world.items[synset], "check")
    world.judge("first")
    assert world.serve("first") == BANK
    assert [world.judge("first"), world.judge("first"), world.serve("first")] == [BANK, SHORE, None]


def test_an_imported_check_answer_counts_once_its_judge_has_nothing_else_to_do(world):
    world.import_judgements(f"judge\tsynset\tsense\titem_purpose\nfirst\t{RUN}\tlari.1\tcheck\n")
    assert progress_of(world.study).given == 0
    assert [world.judge("first"), world.judge("first"), world.serve("first")] == [BANK, SHORE, None]
    assert progress_of(world.study).given == 3
    assert_counts_are_right(world.study)


def test_a_late_answer_counts_once_the_study_asks_for_more_judges(world):
    use_as(world, world.items[RUN], "practice")
    for name in ("first", "second", "third"):
        world.judge(name)
    use_as(world, world.items[RUN], "real")
    world.client("owner").post(world.url("rules"), world.rules(judges_per_synset=3))
    assert [world.judge("third"), world.judge("third"), world.serve("third")] == [BANK, SHORE, None]
    assert Item.objects.get(pk=world.items[RUN].pk).answered == 3
    assert_counts_are_right(world.study)


def test_back_goes_to_the_last_answer_though_its_synset_was_reserved_first(world):
    page = JudgesPage(world, "first", world.study)
    page.fill()
    for position in (2, 1, 0):
        page.answer(position)
    for have, before in [([], 0), ([page.ids[0]], 1)]:
        card = page.client.get(world.url("previous"), {"have": have}).json()["card"]
        assert f'data-item="{page.ids[before]}"' in card
