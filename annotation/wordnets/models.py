from django.core.files.storage import default_storage
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.common import bulk
from annotation.common.models import StoredName
from annotation.jobs.models import Draft, Job
from annotation.resources.models import Concept, Resource
from annotation.studies.models import Study
from lexmap.lexicon import MAX_NAME_LENGTH
from lexmap.publishing.content import Content


class Wordnet(models.Model):
    """The links of some studies, over the synsets of their source, with what editors changed."""

    name = models.CharField(max_length=100, unique=True)
    prefix = models.CharField(max_length=100)  # of its ids in exports, which outlast a new name
    source = models.ForeignKey(Resource, models.PROTECT, related_name="new_wordnets")
    language = models.CharField(max_length=20)
    studies = models.ManyToManyField(Study, related_name="wordnets")
    base = models.ForeignKey(Resource, models.PROTECT, null=True, related_name="successors")
    keeps_unchecked = models.BooleanField(default=False)  # the base's words, until they are dropped
    is_open = models.BooleanField(default=False)  # to everyone with a login, for reading

    email = models.EmailField(blank=True)
    url = models.URLField(blank=True)
    citation = models.TextField(blank=True)

    state = models.CharField(max_length=64, blank=True)  # of the studies, as its lemmas show them
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")  # that updates those
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("wordnet", args=[self.pk])

    @property
    def current_facts(self) -> models.QuerySet["Fact"]:
        return self.facts.filter(is_current=True, value__isnull=False)


class Rank(models.IntegerChoices):
    """Each may do all that the lower ones may."""

    READER = 1, _("Reader")
    EDITOR = 2, _("Editor")
    OWNER = 3, _("Owner")


class Collaborator(models.Model):
    wordnet = models.ForeignKey(Wordnet, models.CASCADE, related_name="collaborators")
    user = models.ForeignKey(User, models.PROTECT, related_name="collaborations")
    rank = models.PositiveSmallIntegerField(choices=Rank)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["wordnet", "user"], name="one_collaborator")]


class Lemma(models.Model):
    """One reason for a word to be in a synset. Derived, so that pages can search and count."""

    EDITOR = "editor"
    UNCHECKED, CHECKED = "unchecked", "checked"  # a word of the base, and whether judges saw it
    PROVISIONAL = "provisional"  # a link that the judges still to come may overturn

    wordnet = models.ForeignKey(Wordnet, models.CASCADE, related_name="lemmas", db_index=False)
    synset = models.CharField(max_length=MAX_NAME_LENGTH)
    folded = models.TextField()
    reason = models.CharField(max_length=50)  # editor, base, or the study and the sense
    word = models.TextField()
    pos = models.CharField(max_length=40)  # the synset's
    origin = models.CharField(max_length=20)  # a link's, or one of the above
    relation = models.CharField(max_length=10, default="exact")
    study = models.ForeignKey(Study, models.CASCADE, null=True, db_index=False, related_name="+")
    sense = models.ForeignKey(
        Concept, models.DO_NOTHING, null=True, db_index=False, db_constraint=False, related_name="+"
    )
    clashes = models.BooleanField(default=False)  # the sense is of another word class
    votes = models.PositiveIntegerField(default=0)
    judges = models.PositiveIntegerField(default=0)  # who have answered
    to_come = models.PositiveIntegerField(default=0)  # judges who have yet to
    probability = models.FloatField(null=True)

    class Meta:
        indexes = [models.Index(fields=["wordnet", "folded"])]
        constraints = [
            models.UniqueConstraint(
                fields=["wordnet", "synset", "folded", "reason"], name="one_lemma"
            )
        ]


class Edit(models.Model):
    """One step of the history. Undoing it is a further step."""

    wordnet = models.ForeignKey(Wordnet, models.PROTECT, related_name="edits")
    synset = models.CharField(max_length=MAX_NAME_LENGTH)
    author = models.ForeignKey(User, models.PROTECT, related_name="edits")
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undone_by")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]


class Fact(models.Model):
    """The value that an edit gave to one slot: a synset, a kind and a key.

    | kind       | key             | value        |
    | concept    |                 | word class   |
    | word       | the folded word | its spelling |
    | definition |                 | its text     |
    | example    | its digest      | its text     |
    | a relation | the target      | 1            |

    An empty value removes what is inherited or linked. None leaves that as it is.
    """

    CONCEPT, WORD, DEFINITION, EXAMPLE = "concept", "word", "definition", "example"

    edit = models.ForeignKey(Edit, models.PROTECT, related_name="facts")
    wordnet = models.ForeignKey(Wordnet, models.PROTECT, related_name="facts", db_index=False)
    synset = models.CharField(max_length=MAX_NAME_LENGTH)
    kind = models.CharField(max_length=30)
    key = models.TextField(blank=True)
    value = models.TextField(null=True)  # noqa: DJ001
    before = models.TextField(null=True)  # noqa: DJ001
    is_current = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["wordnet", "kind"])]
        constraints = [
            models.UniqueConstraint(
                fields=["wordnet", "synset", "kind", "key"],
                condition=models.Q(is_current=True),
                name="one_current_fact",
            )
        ]


class Release(Draft):
    """Frozen: its content is a file, which nothing rewrites."""

    wordnet = models.ForeignKey(Wordnet, models.PROTECT, related_name="releases")
    number = models.PositiveIntegerField()
    licence = models.URLField()
    notes = models.TextField(blank=True)
    file = StoredName(max_length=200)
    counts = models.JSONField()  # synsets, words, senses, and each kind of change
    author = models.ForeignKey(User, models.PROTECT, null=True)
    is_withdrawn = models.BooleanField(default=False)  # it keeps its number, but nobody can get it
    has_dictionary_text = models.BooleanField(default=False)  # its definitions or examples
    compared_with = models.PositiveIntegerField(null=True)  # the number that its changes are since

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(
                fields=["wordnet", "number"], condition=models.Q(ready=True), name="one_release"
            )
        ]

    def __str__(self) -> str:
        return f"{self.wordnet} {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("release", args=[self.wordnet_id, self.number])

    def content(self) -> Content:
        with default_storage.open(self.file) as file:
            return Content.from_bytes(file.read())

    def discard(self) -> None:
        bulk.delete(self.changes.all())
        default_storage.delete(self.file)
        self.delete()


class Change(models.Model):
    """See `lexmap.publishing.changes`."""

    release = models.ForeignKey(Release, models.PROTECT, related_name="changes")
    kind = models.CharField(max_length=20)
    synset = models.CharField(max_length=MAX_NAME_LENGTH)
    text = models.TextField()
    # The words that the synset, and a relation's target, had at the time.
    words = models.TextField(default="")
    target_words = models.TextField(default="")
