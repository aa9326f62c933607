"""The manual: the pages under docs/, served as HTML so that it works offline."""

import re
from functools import cache

from django.conf import settings
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.utils.text import slugify

from annotation.accounts.access import Request


def start(request: Request) -> HttpResponse:
    return redirect("manual-page", "admins.md" if request.user.is_admin else "judges.md")


def page(request: Request, file: str) -> HttpResponseBase:
    """Serve a page under its file's name, so that the links between pages work unchanged."""
    path = settings.MANUAL_FOLDER / file
    if path not in set(settings.MANUAL_FOLDER.iterdir()):
        raise Http404
    if path.suffix != ".md":
        return FileResponse(path.open("rb"))
    html = _as_html(path.read_text(encoding="utf-8"))
    context = {"title": _titles()[file], "titles": _titles(), "html": html}
    return render(request, "home/manual.html", context)


@cache
def _titles() -> dict[str, str]:
    """Return each page's first heading by its file's name, the guides for each role first."""
    paths = settings.MANUAL_FOLDER.glob("*.md")
    titles = {path.name: re.findall("# (.*)", path.read_text("utf-8"))[0] for path in paths}
    return dict(sorted(titles.items(), key=lambda page: (not page[1].startswith("For "), page[1])))


def _as_html(markdown: str) -> str:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("js-default")
    tokens = parser.parse(markdown)
    for index, token in enumerate(tokens):
        if token.type == "heading_open":  # for links to a section
            token.attrSet("id", slugify(tokens[index + 1].content))
        elif token.type == "table_open":  # it may scroll sideways, so the keyboard must reach it
            token.attrSet("tabindex", 0)
        token.attrs.pop("style", None)  # a column's alignment, which the page's policy forbids
    html: str = parser.renderer.render(tokens, parser.options, {})
    return mark_safe(html)
