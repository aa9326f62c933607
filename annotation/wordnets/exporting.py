"""A study's and a release's files, for pages, commands and the API alike."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from annotation.common.memory import without_collecting
from annotation.common.pages import download, table_download
from annotation.judging.blindness import require_sight
from annotation.judging.exporting import judgement_rows, require_answers_access, suggestion_rows
from annotation.studies.models import Member, Role, Study
from annotation.wordnets.access import Visitor
from annotation.wordnets.assembling import study_content
from annotation.wordnets.models import Release
from lexmap.formats.results import Column, Table
from lexmap.formats.writers import Writable, write_delimited
from lexmap.publishing.content import Content
from lexmap.publishing.exports import EXPORTS, TSV

STUDY_FORMATS = [*EXPORTS, "judgements", "suggestions"]


def write_content(out: Writable, content: Content, format: str) -> None:
    out.write("".join(EXPORTS[format].lines(content)))


@without_collecting()
def write_study(
    out: Writable,
    study: Study,
    format: str,
    *,
    licence: str = "",
    definitions: bool = False,
    names: bool = False,
    everything: bool = False,
    details: bool = False,
    provisional: bool = False,
) -> None:
    if format == "judgements":
        write_delimited(
            out, *judgement_rows(study, names=names, everything=everything, details=details)
        )
    elif format == "suggestions":
        write_delimited(out, *suggestion_rows(study))
    else:
        content = study_content(
            study, licence=licence, definitions=definitions, provisional=provisional
        )
        write_content(out, content, format)


def study_download(
    member: Member,
    format: str,
    *,
    names: bool,
    everything: bool,
    details: bool = False,
    provisional: bool = False,
) -> HttpResponse:
    if format in EXPORTS:  # for those who may see the links
        if not any(map(member.may, [Role.RESEARCHER, Role.ADJUDICATOR])):
            raise PermissionDenied
        require_sight(member)
        response = download(str(member.study), *EXPORTS[format][1:3])
    elif format in STUDY_FORMATS:
        require_answers_access(member, names=names)
        response = download(f"{member.study} {format}", "tsv", TSV)
    else:
        raise Http404
    write_study(
        response,
        member.study,
        format,
        names=names,
        everything=everything,
        details=details,
        provisional=provisional,
    )
    return response


def release_of(visitor: Visitor, number: int) -> Release:
    return get_object_or_404(
        visitor.wordnet.releases, ready=True, is_withdrawn=False, number=number
    )


def release_download(visitor: Visitor, number: int, format: str) -> HttpResponse:
    visitor.require_sight()
    release = release_of(visitor, number)
    if format == "changes":
        columns = [Column(key, key) for key in ("change", "synset", "text")]
        rows = list(release.changes.order_by("pk").values_list("kind", "synset", "text"))
        return table_download(f"{release} changes", Table("", columns, rows), "csv")
    if format not in EXPORTS:
        raise Http404
    response = download(str(release), *EXPORTS[format][1:3])
    write_content(response, release.content(), format)
    return response
