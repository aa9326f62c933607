import pytest
from django.urls import reverse
from lxml import html

from annotation.experiments.models import Experiment
from annotation.runs.models import Run
from lexmap.errors import InputError
from tests.support.world import command, finish_jobs


def send(world, url, **changes):
    """Post the form as it is first shown, with changes. None leaves a field out."""
    client = world.client("researcher")
    data = {field.name: field.value() for field in client.get(url).context["form"]} | changes
    return client.post(url, {name: value for name, value in data.items() if value is not None})


@pytest.mark.parametrize("hidden", [{"size": 1, "lines": 0}, {"encoder": None, "corpora": None}])
def test_a_setting_that_the_method_does_not_read_cannot_block_a_run(world, hidden):
    assert send(world, world.url("new-run"), method="random", **hidden).status_code == 302
    assert finish_jobs().state == "done" and Run.objects.get().name == "random"


def test_a_setting_that_the_method_reads_is_still_checked(world):
    page = send(world, world.url("new-run"), method="lsa", size=1)
    assert list(page.context["form"].errors) == ["size"]


def test_settings_that_were_hidden_keep_their_defaults_when_the_form_comes_back(world):
    hidden = dict.fromkeys(["unit_terms", "corpora", "weighting"])
    page = send(world, world.url("new-run"), method="random", select="best", **hidden)
    chosen = html.fromstring(page.text).xpath("//input[@checked]/@name | //*[@selected]/@value")
    assert {"unit_terms", "corpora", "log-entropy"} <= set(chosen)


def test_the_command_passes_over_a_setting_that_the_method_does_not_read(world):
    assert "does not use --size" in command("run", "pilot", "--method", "random", "--size", 1)


@pytest.mark.parametrize(
    "changes",
    [
        {"task": "terms", "unit_terms": None},
        {"task": "study", "sources": 0, "source": None, "translations": None},
        {"task": "study", "sources": None},
    ],
)
def test_a_field_that_the_task_does_not_read_cannot_block_a_grid(world, changes):
    world.import_judgements()
    assert send(world, reverse("new-experiment", args=["grid"]), **changes).status_code == 302


@pytest.mark.parametrize("is_installed", [False, True])
def test_the_method_encoder_is_offered_only_with_its_extra(world, monkeypatch, is_installed):
    monkeypatch.setattr("lexmap.spaces.encoder.find_spec", lambda name: is_installed or None)
    page = html.fromstring(world.client("researcher").get(world.url("new-run")).text)
    assert ("encoder" in page.xpath("//input[@name='method']/@value")) == is_installed


def test_a_pivot_with_none_of_a_variables_values_ticked_shows_no_figures(world):
    command("experiment", "grid", "--method", "random", "frequency")
    client, url = world.client("researcher"), Experiment.objects.get().get_absolute_url()
    [form] = html.fromstring(client.get(url).text).xpath("//form[@id='pivot']")
    for name, label in [("method", "Method"), ("measure", "Measures")]:
        sent = [pair for pair in form.form_values() if pair[0] != name]
        page = client.get(url, sent).text
        assert "table-pivot" not in page and f"at least one value under: {label}." in page
    assert "table-pivot" in client.get(url, form.form_values()).text


def test_a_count_of_one_is_not_plural(world):
    url = reverse("new-experiment", args=["grid"])
    client = world.client("researcher")
    data = {field.name: field.value() for field in client.get(url).context["form"]}
    data = {name: value for name, value in data.items() if value is not None}
    page = client.post(url, data | {"method": "lsa", "select": 1}, headers={"HX-Request": "true"})
    words = " ".join(html.fromstring(page.text).text_content().split())
    assert "1 cell," in words and "1 decomposition," in words and "1 parts" not in words


def test_a_root_that_names_nothing_is_said_not_to_exist(world):
    with pytest.raises(InputError, match="has no concept with the word or the id “moon”"):
        command("hierarchies", "wn", "wn", "--source-root", "moon")


def test_a_pivot_without_examples_asks_htmx_for_no_missing_field(world):
    world.import_judgements()
    command("experiment", "grid", "--study", "pilot", "--method", "random")
    page = world.client("researcher").get(Experiment.objects.get().get_absolute_url())
    tree = html.fromstring(page.text)
    assert set(tree.xpath("//@hx-include")) <= {f"#{id}" for id in tree.xpath("//@id")}


def test_a_run_that_was_replaced_since_the_page_was_shown_is_not_deleted(world):
    command("run", "pilot", "--method", "random", "--name", "best")
    client = world.client("researcher")

    def delete_button():
        page = html.fromstring(client.get(world.url("runs")).text)
        [form] = page.xpath("//form[contains(@action, '/delete/')]")
        return form.action, dict(form.form_values())

    stale = delete_button()
    command("run", "pilot", "--method", "frequency", "--name", "best", "--replace")
    assert "Someone changed this" in client.post(*stale, follow=True).text
    assert Run.objects.get().method == "frequency"
    client.post(*delete_button())
    assert not Run.objects.exists()
