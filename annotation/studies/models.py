from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.common import bulk
from annotation.common.models import StoredName
from annotation.jobs.models import Draft
from annotation.resources.models import Concept, Resource

MAX_JUDGES_PER_SYNSET = 100


class Role(models.TextChoices):
    JUDGE = "judge", _("Judge")
    ADJUDICATOR = "adjudicator", _("Adjudicator")
    RESEARCHER = "researcher", _("Researcher")
    OWNER = "owner", _("Owner")


class Purpose(models.TextChoices):
    REAL = "real", _("Ordinary")
    PRACTICE = "practice", _("Practice")
    CHECK = "check", _("Check")


class LinkRule(models.TextChoices):
    MAJORITY = "majority", _("Majority: more than half of the judges")
    UNANIMITY = "unanimity", _("Unanimity: all of the judges")
    DAWID_SKENE = "dawid-skene", _("Dawid-Skene: votes weighed by each judge's reliability")


class Study(Draft):
    name = models.CharField(max_length=100)
    source = models.ForeignKey(Resource, models.PROTECT, related_name="studies_as_source")
    target = models.ForeignKey(Resource, models.PROTECT, related_name="studies_as_target")
    # An existing wordnet in the target language, whose words are among the suggestions.
    base = models.ForeignKey(Resource, models.PROTECT, null=True, related_name="studies_as_base")
    predecessor = models.ForeignKey("self", models.SET_NULL, null=True, related_name="successors")
    # The lexicons' own, kept here because every card needs them.
    source_language = models.CharField(max_length=20)
    target_language = models.CharField(max_length=20)
    checksum = models.CharField(max_length=64)  # of the synsets and their suggestions
    size = models.PositiveIntegerField()
    suggestions = models.PositiveIntegerField()

    judges_per_synset = models.PositiveSmallIntegerField(default=3)
    overlap_percent = models.PositiveSmallIntegerField(default=0)  # of synsets that get more
    overlap_judges = models.PositiveSmallIntegerField(default=5)
    ranking = StoredName(max_length=200, blank=True)  # a run's file, in an assisted study
    ordered_by = models.CharField(max_length=200, blank=True)  # the ranking that set the turns
    allows_relations = models.BooleanField(default=False)
    check_every = models.PositiveSmallIntegerField(default=20)  # synsets, on average
    link_rule = models.CharField(max_length=20, choices=LinkRule, default=LinkRule.MAJORITY)
    guideline_version = models.PositiveIntegerField(default=0)
    is_paused = models.BooleanField(default=False)
    publishes_definitions = models.BooleanField(default=False)  # the dictionary's, in exports

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["name"], condition=models.Q(ready=True), name="one_study_a_name"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("study", args=[self.pk])

    @property
    def signature(self) -> str:
        return (
            f"synsets:{self.source.signature}|senses:{self.target.signature}"
            f"|study:{self.name}@{self.checksum[:8]}"
        )

    @cached_property
    def successor(self) -> "Study | None":
        """The study that this one was carried over to, which pauses it."""
        return self.successors.filter(ready=True).first() if self.is_paused else None

    @property
    def continuation(self) -> "Study | None":
        """The study in which the work goes on now, however often it was carried over."""
        return self.successor and (self.successor.continuation or self.successor)

    def stamp(self) -> int:
        """A number that grows with every change to an answer or a decision."""
        return self.items.aggregate(total=models.Sum("revision"))["total"] or 0

    def discard(self) -> None:
        bulk.delete(self.items.all())
        self.delete()


class Item(models.Model):
    """A synset in a study. Its suggestions never change once it has been served."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="items", db_index=False)
    synset = models.ForeignKey(Concept, models.PROTECT, related_name="items")
    position = models.PositiveIntegerField()
    suggestions = models.JSONField()  # senses' primary keys; the order breaks ties
    origins = models.JSONField(default=list)  # of wider suggestions: bits, see `origins_in`
    turn = models.PositiveIntegerField()  # the order of serving; in a blind study, the position
    is_audited = models.BooleanField(default=False)  # so it is served first, and blind
    # In a study that was carried over: senses new since its answers, or ticked and reworded.
    changed_senses = models.JSONField(default=list)
    needs_review = models.BooleanField(default=False)  # for those, or a decision that lost a sense
    wanted = models.PositiveIntegerField()  # judges
    taken = models.PositiveIntegerField(default=0)  # answers and reservations
    answered = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)  # counts the changes to its answers

    # A practice or check item goes to every judge, and has a known answer.
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.REAL)
    expected = models.JSONField(default=list)
    explanation = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["study", "turn"]),
            models.Index(
                fields=["study", "purpose", "turn"],
                condition=models.Q(wanted=0),
                name="items_with_a_known_answer",
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["study", "position"], name="one_item_a_position"),
            models.UniqueConstraint(fields=["study", "synset"], name="one_item_a_synset"),
        ]


class Guideline(models.Model):
    """One version of a study's instructions. A change adds a version."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="guidelines")
    version = models.PositiveIntegerField()
    text = models.TextField()
    author = models.ForeignKey(User, models.PROTECT, null=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-version"]
        constraints = [models.UniqueConstraint(fields=["study", "version"], name="one_version")]


class Member(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    roles = models.JSONField(default=list)
    # No item before this turn is open to this judge, so the search for one starts here.
    frontier = models.PositiveIntegerField(default=0)
    has_practised = models.BooleanField(default=False)  # so that no search is made for practice
    since_check = models.PositiveIntegerField(default=0)  # synsets served
    joined_with_new_account = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "user"], name="one_membership")]

    def may(self, role: str) -> bool:
        """Owners and admins have every role but judge, which is a commitment and not a power."""
        if role == Role.JUDGE:
            return role in self.roles
        return role in self.roles or Role.OWNER in self.roles or self.user.is_admin

    @property
    def can(self) -> dict[str, bool]:
        """For templates."""
        return {role: self.may(role) for role in Role.values}

    @property
    def role_names(self) -> list[str]:
        return _role_names(self.roles)


class Invitation(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="invitations")
    roles = models.JSONField()
    places = models.PositiveIntegerField()  # how many more people may use it
    expires = models.DateTimeField()
    author = models.ForeignKey(User, models.PROTECT)

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.pk, self.token])

    @property
    def token(self) -> str:
        """Derived and not stored, so that a copy of the database alone lets nobody in."""
        seed = f"{self.pk} {self.expires.timestamp()}"
        return salted_hmac("invitation", seed, algorithm="sha256").hexdigest()[:32]

    @property
    def role_names(self) -> list[str]:
        return _role_names(self.roles)


def _role_names(roles: list[str]) -> list[str]:
    return [str(role.label) for role in Role if role in roles]
