"""Template filters and tags that every page may use."""

import math

from django import template
from django.template.context import RequestContext
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from annotation.common.messages import shown

register = template.Library()
register.filter("shown", shown)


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
def nav_link(context: RequestContext, label: str, view: str, *args: int, under: str = "") -> str:
    """A link that is marked on its own page and on those below it, or else below `under`."""
    url, path = reverse(view, args=args), context.request.path
    mark = "page" if path == url else "true" if path.startswith(under or url) else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, mark, label)


@register.filter
def pos_name(code: str) -> str:
    names = {"n": _("noun"), "v": _("verb"), "a": _("adjective"), "r": _("adverb")}
    return names.get(code, code)
