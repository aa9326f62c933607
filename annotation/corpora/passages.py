"""Reading a corpus's passages, and making a better corpus from them."""

from collections.abc import Callable, Sequence

from django.urls import reverse
from django.utils.translation import gettext_noop

from annotation.common import bulk
from annotation.common.messages import Message, message
from annotation.jobs.work import Work
from annotation.resources import models
from annotation.resources.choosing import require_present
from annotation.resources.contents import Order
from annotation.resources.importing import free_name, measure
from annotation.resources.models import Kind, Resource
from annotation.resources.signals import corpus_imported
from lexmap.errors import InputError
from lexmap.formats.corpus import Passage


def passages_of(corpus: Resource) -> dict[int, Passage]:
    rows = bulk.raw_rows(corpus.passages.order_by("pk").values_list("pk", *Passage._fields))
    require_present([corpus.pk])
    return {pk: Passage(*texts) for pk, *texts in rows}


def replace_corpus(
    work: Work,
    origin: Resource,
    passages: Sequence[Passage],
    ending: str,
    report: Message,
    on_done: Callable[[Resource], None] = lambda corpus: None,
) -> None:
    """Make a corpus that counts as the same text, so that runs use it in place of the old one.

    `on_done` is given the corpus that holds the passages, in the transaction that ends the job.
    """
    if not passages:
        raise InputError("No pair would be left.")
    corpus = Resource(
        kind=Kind.CORPUS,
        language=origin.language,
        other_language=origin.other_language,
        text_checksum=origin.text_checksum,
        documents=len({one.document for one in passages}),
        report=[report],
        job=work.job,
    )
    measure(corpus, passages)
    if (newest := origin.successor or origin).checksum == corpus.checksum:
        said = message("“{name}” already holds exactly this. Nothing changed.", name=newest.name)
        with work.finishing(newest.get_absolute_url(), said):
            on_done(newest)
            return
    corpus.save()
    saving = work.counter(gettext_noop("Saving"), len(passages))
    bulk.insert(models.Passage, Passage._fields, passages, saving, resource=corpus)
    with work.finishing(reverse("resource", args=[corpus.pk])):
        corpus.name = free_name(corpus, f"{origin.name[:75]}-{ending}")
        corpus.publish()
        on_done(corpus)
        values = {"name": corpus.name, "size": corpus.size, "old": newest.name}
        work.tell(
            report,
            message(
                "Made “{name}”. Passages: {size:,}. Runs use it in place of “{old}”.", **values
            ),
        )
        order = Order(Kind.CORPUS, [], list(corpus.language_pair))
        corpus_imported.send(None, corpus=corpus, job=work.job, order=order)
