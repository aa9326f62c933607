"""Keeping a study blind for someone who is a judge, and may also read its results."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotation.accounts.models import User
from annotation.judging.models import GIVEN, Assignment, State
from annotation.studies.models import Item, Member, Purpose, Role


def open_to(member: Member) -> QuerySet[Item]:
    """The items whose answers the member may see: those that they can no longer be asked about."""
    items = member.study.items.all()
    if not member.may(Role.JUDGE):
        return items
    own = Assignment.objects.filter(item=OuterRef("pk"), judge_id=member.user_id)
    # A practice or check item is open to every judge, so only its author may see its answer.
    closed = Q(purpose=Purpose.REAL, answered__gte=F("wanted")) | (
        ~Q(purpose=Purpose.REAL) & Q(case__decision__adjudicator=member.user_id)
    )
    return items.filter(
        Exists(own.filter(state__in=[*GIVEN, State.SKIPPED]))
        | (closed & ~Exists(own.filter(state=State.RESERVED)))
    )


def may_open(member: Member, item: Item) -> bool:
    """Whatever the member answers to this item after opening it counts as assisted."""
    if not open_to(member).filter(pk=item.pk).exists():
        return False
    own = item.assignments.filter(judge_id=member.user_id)
    # Recorded whatever their roles are now, because roles can change.
    if not own.filter(assisted=True).exists():
        Assignment.objects.update_or_create(
            item=item,
            judge_id=member.user_id,
            defaults={"assisted": True},
            create_defaults={"study_id": item.study_id, "state": State.RELEASED, "assisted": True},
        )
    return True


def may_still_judge(member: Member) -> bool:
    """Such a member gets no file that would hold other answers, or scores, for their synsets."""
    return member.may(Role.JUDGE) and open_to(member).count() < member.study.size


def judges_blind(user: User, wordnet_id: int) -> bool:
    """Whether a method's choices for this wordnet's synsets could still sway the user's answers."""
    members = user.memberships.filter(study__ready=True, study__source=wordnet_id)
    return any(map(may_still_judge, members.select_related("study", "user")))
