"""Reading a page's forms and sending them, as a browser would."""

from dataclasses import dataclass, field
from urllib.parse import urljoin

import lxml.html


@dataclass
class Form:
    """One form as it was shown, with one of its buttons pressed."""

    client: object
    page: str
    action: str
    button: str
    position: int  # among the page's forms that post
    values: dict = field(default_factory=dict)

    def send(self, **changes):
        """A change to None leaves the field out, as an unticked box does."""
        values = {
            name: value for name, value in (self.values | changes).items() if value is not None
        }
        for value in values.values():
            if hasattr(value, "seek"):
                value.seek(0)
        return self.client.post(self.action, values, headers={"Referer": self.page})


def forms_in(client, url, html):
    """Every form that posts, once for each of its buttons."""
    elements = lxml.html.fromstring(html).xpath("//form[@method='post' or @hx-post]")
    for position, element in enumerate(elements):
        values = {}
        for name, value in element.form_values():
            # A browser drops the line break that opens a textarea.
            values.setdefault(name, []).append((value or "").removeprefix("\n"))
        action = element.get("action") or element.get("hx-post") or url
        for button in element.xpath(".//button[not(@type='button') and not(@disabled)]"):
            label = button.get("aria-label") or "".join(button.xpath(".//text()[not(parent::kbd)]"))
            pressed = {button.get("name"): [button.get("value", "")]} if button.get("name") else {}
            address = urljoin(url, button.get("formaction") or action).partition("#")[0]
            yield Form(client, url, address, label.strip(), position, values | pressed)


def form_in(client, url, html, button):
    return next(form for form in forms_in(client, url, html) if form.button.startswith(button))


def open_form(client, url, button):
    """Load a page, and return its first form whose button's label starts so."""
    return form_in(client, url, client.get(url).text, button)
