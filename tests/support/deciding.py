"""Using the adjudicator's pages as a browser would."""

from lxml import html


def parse(response):
    return html.fromstring(response.text)


def words_of(element):
    return " ".join(element.text_content().split())


def open_case(world, name, synset):
    return world.client(name).get(world.url("case", world.items[synset].pk))


def fields_of(form):
    """What a form would send as it stands. Without its token, no request counts as a repeat."""
    fields = dict(form.form_values())
    del fields["csrfmiddlewaretoken"]
    return fields


def case_fields(response):
    [form] = parse(response).xpath("//form[.//input[@name='revision']]")
    senses = [value for name, value in form.form_values() if name == "sense"]
    return fields_of(form) | {"sense": senses}


def submit_case(world, name, page, *senses, **changes):
    """Send a page that was opened earlier, with just these senses ticked."""
    fields = case_fields(page) | {"sense": [world.senses[key] for key in senses]} | changes
    return world.client(name).post(page.request["PATH_INFO"], fields)


def decide_case(world, name, synset, *senses, **changes):
    return submit_case(world, name, open_case(world, name, synset), *senses, **changes)
