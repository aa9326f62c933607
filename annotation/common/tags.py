"""Template filters and tags that every page may use."""

import math
from itertools import groupby

from django import template
from django.template.context import RequestContext
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _

from annotation.common.languages import language_label
from annotation.common.messages import shown
from annotation.common.stale import version_input
from lexmap.formats.results import Table

_WORD_CLASSES = {"n": _("noun"), "v": _("verb"), "a": _("adjective"), "r": _("adverb")}

register = template.Library()
register.filter("shown", shown)
register.filter("language_name", language_label)
register.simple_tag(version_input, name="version")


@register.filter
def figure(value: float | None, decimals: int = 4) -> str:
    """A measure, or a dash where it is undefined."""
    if value is None or isinstance(value, str) or math.isnan(value):
        return "—"
    return number_format(f"{round(value, decimals) + 0.0:.{decimals}f}").replace("-", "−")


@register.filter
def count(value: int) -> str:
    return number_format(value, force_grouping=True)


@register.simple_tag(takes_context=True)
def nav_link(
    context: RequestContext, label: str, view: str, *args: int, under: str = "", keep: str = ""
) -> str:
    """A link that is marked on its own page and on those below it, or else below `under`.

    `keep` names a parameter that it takes over from this page's URL.
    """
    url, path = reverse(view, args=args), context.request.path
    mark = "page" if path == url else "true" if path.startswith(under or url) else "false"
    if value := context.request.GET.get(keep):
        url += "?" + urlencode({keep: value})
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, mark, label)


@register.filter
def pos_name(code: str) -> str:
    return str(_WORD_CLASSES.get(code, code))


@register.filter
def markdown(text: str) -> str:
    """HTML in the text stays text, and the library refuses script links."""
    from markdown_it import MarkdownIt

    html: str = MarkdownIt("js-default", {"breaks": True}).disable("image").render(text)
    return mark_safe(html)


@register.simple_tag
def table_cell(value: object, decimals: int = 3) -> str:
    """One of a `Table`'s cells, with its interval beneath."""
    if isinstance(value, str):
        return format_html("<td>{}</td>", value)
    if isinstance(value, tuple):
        text = figure(value[0], decimals)
        return format_html('<td class="num">{}{}</td>', text, interval(value, decimals))
    text = count(value) if isinstance(value, int) else figure(value, decimals)  # type: ignore[arg-type]
    return format_html('<td class="num">{}</td>', text)


@register.filter
def interval(estimate: tuple[float, ...], decimals: int = 3) -> str:
    if math.isnan(estimate[1]):
        return ""
    return format_html("<small>[{}; {}]</small>", *(figure(end, decimals) for end in estimate[1:]))


@register.simple_tag(takes_context=True)
def file_url(context: RequestContext, view: str, name: str, *extension: str) -> str:
    """Of a table or a chart. `files` says whose it is: the prefix of its views' names, and its key.

    A page without them serves its own, by `pages.wanted_download`.
    """
    if files := _files(context):
        url = reverse(files[0] + view, args=[files[1], name, *extension])
        return f"{url}?{context.get('query', '')}"
    query = context.request.GET.copy()
    query["download"] = ".".join([name, *(extension or ["svg"])])
    return f"?{query.urlencode()}"


def _files(context: RequestContext) -> tuple[str, int] | None:
    return context.get("files") or (context.get("member") and ("", context["study"].pk))


@register.inclusion_tag("parts/table.html", takes_context=True)
def results_table(context: RequestContext, table: Table, name: str) -> dict[str, object]:
    """With its title, its note and the links that download it."""
    groups = [
        (label, len(list(same))) for label, same in groupby(one.group for one in table.columns)
    ]
    return {
        "table": table,
        "name": name,
        "headings": list(zip(table.columns, table.holding(str), strict=True)),
        "rows": [list(zip(row, table.columns, strict=True)) for row in table.rows],
        "groups": groups if any(label for label, _ in groups) else [],
        "files": _files(context),
        "query": context.get("query", ""),
    }
