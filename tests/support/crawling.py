"""Following a site's links."""

import re
from urllib.parse import urljoin

import lxml.html


def crawl(get, start, kind_of=lambda url: re.sub(r"\d+|\?(?!download).*", "", url)):
    """Yield the address and response of one page or download of each kind below `start`.

    By default, addresses that differ only in their numbers and queries are of one kind.
    """
    waiting, seen = [start], {kind_of(start)}
    while waiting:
        response = get(url := waiting.pop(0))
        yield url, response
        if response.headers["Content-Type"].startswith("text/html"):
            for link in lxml.html.fromstring(response.text).xpath("//a/@href"):
                link = urljoin(url, link).partition("#")[0]
                if link.startswith(start) and kind_of(link) not in seen:
                    seen.add(kind_of(link))
                    waiting.append(link)


def log_in(session, address, name, password):
    """Log a session of `requests` in."""
    url = f"{address}/login/"
    form = dict(lxml.html.fromstring(session.get(url).text).forms[-1].form_values())
    assert session.post(url, form | {"username": name, "password": password}).url != url
