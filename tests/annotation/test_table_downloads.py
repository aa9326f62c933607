"""A download holds what its page shows, and every LaTeX download fits a plain article."""

import csv
import io
import random
import re
import shutil
from collections import Counter
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve, reverse
from lxml import html

from annotation.experiments.models import Experiment
from annotation.reports.downloads import TABLE_NAMES
from annotation.resources.models import Resource
from annotation.studies.models import Study
from tests.support import tables
from tests.support.bitexts import parallel
from tests.support.samples import OWL, SKOS
from tests.support.topics import documents
from tests.support.world import BANK, RUN, SHORE, command, finish_jobs

TEMPLATES = Path(__file__).parents[2] / "templates"
JUDGES = ["Éka", "Иван_1", "สมชาย", "李明", "o'neil-" + "w" * 60]
RUNS = ["a & b_50% #1 {x} ~^\\ $", "модель ✓ " + "very long " * 8 + "name", "synsets"]
SUGGESTIONS = {
    BANK: ["bank.1", "bank.2", "tepi.1", "tepi.2"],
    SHORE: ["bank.1", "bank.2", "tepi.1", "tepi.2"],
    RUN: ["lari.1", "lari.2"],
}


def check_downloads(client, page, language="en"):
    """Compare each table of the page with its downloads. Return the page's tables."""
    found = list(tables.page_tables(page))
    for table, urls in found:
        shown = tables.page_figures(table, language)
        for extension, url in urls.items():
            held = tables.file_figures(client.get(url).content, extension)
            if table.get("id") == "kappa":  # whose cells hold what the file has in several rows
                assert tables.missing_figures(shown, held) == [], url
            else:
                assert len(held) >= len(shown), url
                for page_row, file_row in zip(shown, held, strict=False):
                    assert tables.holds_in_order(page_row, file_row), (url, page_row, file_row)
    return found


def import_rows(world, kind, study, header, rows, *options):
    with (path := world.files / "rows.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    command("import", kind, path, "--study", study, *options)


def judge_at_random(world, study, offered, chance, least=0):
    rows = []
    for synset, senses in offered.items():
        keenness = chance.choice([0, 0.3, 0.6])
        for judge in chance.sample(JUDGES, chance.randint(least, len(JUDGES))):
            ticked = [sense for sense in senses if chance.random() < keenness]
            rows += [(judge, synset, sense) for sense in ticked or [""]]
    import_rows(world, "judgements", study, ["judge", "synset", "sense"], rows)


def run_at_random(world, study, offered, chance, names):
    command("run", study, "--method", "random")
    for name in names:
        rows = [(key, sense, chance.random()) for key in offered for sense in offered[key]]
        import_rows(world, "run", study, ["synset", "sense", "score"], rows, "--name", name)


def test_every_table_of_a_random_study_downloads_with_its_pages_figures(world):
    synsets = {f"s{number}": "nv"[number % 2] for number in range(40)}
    lines = [f"{key}\t{pos}\tword\tgloss {key}" for key, pos in synsets.items()]
    wordnet = world.write("many.tsv", "\n".join(["id\tpos\twords\tdefinition", *lines]))
    command("import", "wordnet", wordnet, "--language", "en")
    client, senses = world.client("admin"), [key for key in world.senses if key != "lari.3"]
    for seed in range(4):
        chance, name = random.Random(seed), f"study{seed}"
        offered = {
            key: chance.sample(senses, chance.randint(1, 6))
            for key in chance.sample(list(synsets), chance.randint(6, 40))
        }
        pairs = "".join(f"{key},{sense}\n" for key in offered for sense in offered[key])
        file = world.write("offered.csv", "synset,sense\n" + pairs)
        command("study", name, "--suggestions", file, "--wordnet", "many")
        judge_at_random(world, name, offered, chance)
        run_at_random(world, name, offered, chance, RUNS[:seed])
        study, language = Study.objects.get(name=name), ["en", "id"][seed % 2]
        client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
        query = [{}, {}, {"pos": "n"}, {"judge": JUDGES[:3]}][seed]
        client.get(reverse("agreement", args=[study.pk]), query)
        finish_jobs()  # which gives the intervals
        pages = [
            client.get(reverse(view, args=[study.pk]), query)
            for view in ("agreement", "statistics")
        ]
        # The downloads must still be those of the pages when the study has moved on.
        late = [("late", key, own[0]) for key, own in offered.items()]
        import_rows(world, "judgements", name, ["judge", "synset", "sense"], late)
        assert [len(check_downloads(client, page, language)) for page in pages] == [1, 6]


def test_the_agreement_download_has_each_figure_in_its_own_row_and_column(world):
    chance = random.Random(1)
    judge_at_random(world, "pilot", SUGGESTIONS, chance, least=5)
    run_at_random(world, "pilot", SUGGESTIONS, chance, ["synsets"])
    client = world.client("researcher")
    client.get(world.url("agreement"))
    finish_jobs()
    [(table, urls)] = tables.page_tables(client.get(world.url("agreement")))
    text = client.get(urls["csv"]).content.decode("utf-8-sig")
    rows = {row["row"]: row for row in csv.DictReader(io.StringIO(text))}
    labels = [cell.text_content().strip() for cell in table.xpath("tbody/tr[td]/th")]
    assert len(labels) == 10 and set(labels) <= set(rows)
    systems = "judges only", "selects nothing", "random", "run:synsets"
    for label, shown in zip(labels, tables.page_figures(table), strict=True):
        row = rows[label]
        held = [row["synsets"], row["undefined"]]
        for system in systems:
            held += [row[system], row[f"{system}_low"], row[f"{system}_high"]]
            if label.startswith("≥"):
                held.append(rows[f"Pooled kappa, {label}".removesuffix(", ≥ 2")][system])
        numbers = [float(cell) for cell in held if cell]
        assert len(numbers) == len(shown) and tables.holds_in_order(shown, numbers), label


def test_a_csv_file_holds_the_counts_that_the_page_gives_in_the_tables_note(world):
    world.import_judgements()
    command("experiment", "grid", "--study", "pilot", "--method", "random")
    client, url = world.client("researcher"), Experiment.objects.get().get_absolute_url()
    sentence = "3 synsets, of which 1 leave"
    assert (
        sentence in client.get(url).text and sentence in client.get(f"{url}tables/pivot.csv").text
    )


@pytest.fixture
def starts(world):
    """Fills the installation with a result of every kind. Returns where a walk can start."""
    chance, client = random.Random(1), world.client("admin")
    world.judge("first", "bank.1", seconds=12)
    judge_at_random(world, "pilot", SUGGESTIONS, chance, least=4)
    run_at_random(world, "pilot", SUGGESTIONS, chance, RUNS)

    def import_corpus(name, sides, *options):
        paths = [
            world.write(f"{name}.{code}", "\n".join(lines))
            for code, lines in zip(("en", "id"), sides, strict=True)
        ]
        command("import", "corpus", *paths, "--languages", "en", "id", *options)

    verses = [
        [first, *(world.files / f"news.{code}").read_text().splitlines()]
        for code, first in [("en", "the bank"), ("id", "bank банк ธนาคาร")]
    ]
    ids = [f"book.{chapter}.{verse}" for chapter in (1, 2, 3) for verse in (1, 2, 3)]
    import_corpus("verses", verses, "--documents", world.write("ids", "\n".join(ids)))
    command("experiment", "paper", "--paper", "--study", "pilot")
    command("experiment", "grid", "--corpus", "verses", "--size", 4, 8, "--rank", 2, 3)
    import_corpus("web", parallel(150))

    texts = "".join(f"{text.text} ข่าว,{text.category} & новости\n" for text in documents())
    upload = SimpleUploadedFile("a_b.csv", f"text,category\n{texts}".encode())
    settings = {"language": "en", "method": "latent", "seed": 0, "seeded": "on", "theta": 5}
    client.post(reverse("new-thesaurus"), settings | {"file": upload})
    thesaurus = finish_jobs().result_url
    for name, text in (("animals.owl", OWL), ("beasts.ttl", SKOS)):
        command("import", "taxonomy", world.write(name, text))
    source, target = (Resource.objects.get(name=name).pk for name in ("animals", "beasts"))
    trees = f"{reverse('hierarchies')}?source={source}&target={target}&method=assignment"
    awaited = [world.url("statistics"), f"{reverse('fingerprints')}?words=50", trees]
    for url in awaited:
        client.get(url)
    finish_jobs()
    return [
        *awaited,
        f"{trees}&only=target",
        *(experiment.get_absolute_url() for experiment in Experiment.objects.all()),
        f"{thesaurus}1/?words=rice,кошка,50%25&top=8",
        thesaurus,
        reverse("home"),
    ]


def walk(client, starts):
    """Yield the pages that links lead to: those of `starts`, and one of each other kind."""
    waiting, seen = list(starts), Counter(resolve(urlsplit(url).path).url_name for url in starts)
    for url in waiting:
        page = client.get(url)
        if page.status_code != 200 or not page["Content-Type"].startswith("text/html"):
            continue
        yield page
        for link in html.fromstring(page.text).xpath("//a/@href | //*/@hx-get"):
            target = urlsplit(urljoin(url, link))
            if not (target.netloc or "." in target.path or target.path.startswith("/api")):
                kind = resolve(target.path).url_name, target.query.startswith("q=")
                if not seen[kind] and not (seen[kind[0]] and not kind[1]):
                    seen[kind] += 1
                    waiting.append(f"{target.path}?{target.query}")


def test_every_page_with_a_table_downloads_with_its_figures(world, starts):
    client, checked = world.client("admin"), set()
    for page in walk(client, starts):
        if check_downloads(client, page):
            checked |= {template.name for template in page.templates}
    offering = {
        str(path.relative_to(TEMPLATES))
        for path in TEMPLATES.rglob("*.html")
        if re.search("results_table|parts/downloads.html", path.read_text())
    }
    assert offering - checked == set()


@pytest.mark.skipif(
    not shutil.which("pdflatex"), reason="pdflatex is missing: install texlive-latex-recommended"
)
def test_every_latex_table_compiles_in_a_plain_article_without_overflow(world, starts, tmp_path):
    client = world.client("admin")
    urls = {world.url("table", name, "tex") for name in TABLE_NAMES}
    for page in walk(client, starts):
        links = html.fromstring(page.text).xpath("//a[.='LaTeX']/@href")
        urls |= {urljoin(page.wsgi_request.get_full_path(), link) for link in links}
    grid = Experiment.objects.get(name="grid").get_absolute_url()
    measures = "&".join(f"measure={name}" for name in ("precision", "recall", "found", "scored"))
    urls |= {
        f"{grid}tables/cells.tex",
        f"{grid}tables/pivot.tex?rows=size&columns=system&{measures}",
    }
    assert sum("/tables/5-" in url for url in urls) == 19  # all of the paper's

    sources = {}
    for language in ("en", "id"):
        for url in sorted(urls):
            response = client.get(url, headers={"Accept-Language": language})
            assert response.status_code == 200, url
            sources[language, url] = response.content
    ratings = world.write("ratings.csv", "id,Иван_1,李明 & co\n1,a,a\n2,a,b\n3,b,b\n")
    out = tmp_path / "ratings.tex"
    command("agreement", "--ratings", ratings, "--by-rater", "--format", "tex", "--out", out)
    assert tables.compile_latex(sources | {"ratings": out.read_bytes()}, tmp_path) == {}
