"""Overruling the health check, where it finds a fault in a sound pair."""

from django.db import transaction

from annotation.corpora.checking import leave_out_sound_pairs
from annotation.corpora.groups import raise_revision, recount
from annotation.corpora.models import Alignment, Document, Health, SoundPair
from annotation.resources.models import Resource


def declare_sound(corpus: Resource, passage_id: int) -> None:
    """Clear a pair's fault in the health report and in every alignment, now and later."""
    with transaction.atomic():
        if not corpus.passages.filter(pk=passage_id).exists():
            return
        SoundPair.objects.get_or_create(corpus=corpus, passage=passage_id)
        if health := Health.objects.filter(corpus=corpus).first():
            leave_out_sound_pairs(health)
            health.save(update_fields=["faults"])
        # An alignment has a document for each passage, in the same order.
        position = corpus.passages.filter(pk__lt=passage_id).count()
        for alignment in Alignment.of_corpus(corpus):
            document = alignment.documents.order_by("pk")[position]
            if document.fault:
                document.fault = 0
                document.save(update_fields=["fault"])
                recount(document)
                raise_revision(document)


def use_whole_document(document: Document) -> None:
    """Declare sound the pair that this document was made from."""
    alignment = document.alignment
    position = alignment.documents.filter(pk__lt=document.pk).count()
    passage_ids = alignment.corpus.passages.order_by("pk").values_list("pk", flat=True)
    declare_sound(alignment.corpus, passage_ids[position])
