from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Q, Subquery, Sum
from django.db.models.functions import Coalesce


def same_judge_and_item(model: Any) -> Any:
    return model.objects.filter(item=OuterRef("item"), judge=OuterRef("judge"))


def add_up_seconds(apps: Any, schema_editor: Any) -> None:
    """An imported answer's own time, or else all the judge's time on the item in the browser."""
    judgements = same_judge_and_item(apps.get_model("judging", "Judgement"))
    imported = judgements.filter(pk=OuterRef("judgement")).exclude(batch=None).values("seconds")
    total = judgements.values("item").annotate(total=Sum("seconds")).values("total")
    assignments = apps.get_model("judging", "Assignment").objects
    assignments.update(seconds=Coalesce(Subquery(imported), Subquery(total)))


def link_imported_corrections(apps: Any, schema_editor: Any) -> None:
    """Note what each imported answer replaced, so that its import can be withdrawn."""
    Judgement = apps.get_model("judging", "Judgement")
    assignments = same_judge_and_item(apps.get_model("judging", "Assignment"))
    # Of the answers given in the browser, one that was undone must not come back.
    earlier = same_judge_and_item(Judgement).filter(
        Q(batch__ready=True) | Q(Exists(assignments.exclude(answered_at=None)), batch=None),
        pk__lt=OuterRef("pk"),
    )
    corrections = Judgement.objects.filter(Exists(earlier), batch__ready=True)
    corrections.update(replaces=Subquery(earlier.order_by("-pk").values("pk")[:1]))


def count_former_checks(apps: Any, schema_editor: Any) -> None:
    """Let the answers to practice and check items that were made ordinary fill their places."""
    Item, Judgement = apps.get_model("studies", "Item"), apps.get_model("judging", "Judgement")
    assignments = apps.get_model("judging", "Assignment").objects
    stuck = assignments.filter(item__purpose="real", state="answered", answered_at__isnull=False)
    stuck = stuck.exclude(purpose="real").filter(judgement__batch=None)
    for assignment in stuck.order_by("judgement"):
        if assignment.purpose == "practice":  # the judge has seen its answer
            assignment.assisted = True
            own = Judgement.objects.filter(item=assignment.item_id, judge=assignment.judge_id)
            later = own.filter(skipped=False).order_by("pk").values_list("pk", flat=True)[1:]
            own.filter(pk__in=list(later)).update(assisted=True)
        counts = {name: F(name) + 1 for name in ("taken", "answered", "revision")}
        if not Item.objects.filter(pk=assignment.item_id, taken__lt=F("wanted")).update(**counts):
            assignment.state = "late"
        assignment.purpose = "real"
        assignment.save()


class Migration(migrations.Migration):
    dependencies = [("judging", "0002_time_and_withdrawal")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (add_up_seconds, link_imported_corrections, count_former_checks)
    ]
