"""Reading a table back from a page and from its downloads, and compiling LaTeX."""

import csv
import io
import re
import subprocess
from collections import Counter
from urllib.parse import urljoin

import openpyxl
from lxml import html

FORMATS = {"CSV": "csv", "XLSX": "xlsx", "LaTeX": "tex"}
_NUMBER = r"-?\d+(?:\.\d+)?"


def page_tables(response):
    """Yield each table of a page that has downloads, with their URLs by format.

    They are the nearest links around it, before the next table begins.
    """
    address = response.wsgi_request.get_full_path()
    for table in html.fromstring(response.text).iter("table"):
        for around in table.iterancestors():
            if len(around.findall(".//table")) > 1:
                break
            links = [link for link in around.iter("a") if link.text in FORMATS]
            if links:
                urls = {FORMATS[a.text]: urljoin(address, a.get("href")) for a in reversed(links)}
                yield table, urls
                break


def page_figures(table, language="en"):
    """Return the figures of each row, as text with a decimal point and no grouping."""
    rows = []
    for row in table.xpath("tbody/tr[td]"):
        text = " ".join(row.xpath("td[contains(@class, 'num')]//text()")).replace("−", "-")
        text = text.replace(",", "") if language == "en" else text.replace(".", "")
        rows.append(re.findall(_NUMBER, text.replace(",", ".")))
    return rows


def file_rows(content, extension):
    """Return a CSV or XLSX file's rows below its header."""
    if extension == "csv":
        return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))[1:]
    return list(openpyxl.load_workbook(io.BytesIO(content)).active.values)[1:]


def file_figures(content, extension):
    """Return the numbers in each row of a download."""
    if extension == "tex":
        return _latex_figures(content.decode())
    rows = file_rows(content, extension)
    return [[float(cell) for cell in row if _is_number(cell)] for row in rows]


def _is_number(cell):
    return bool(re.fullmatch(_NUMBER + r"(e-\d+)?", str(cell)))


def _latex_figures(source):
    """A table that was split is joined again: parts with one heading continue each other."""
    parts = {}
    for heading, body in re.findall(r"\\toprule(.*?)\\midrule\n(.*?)\\bottomrule", source, re.S):
        for line in body.splitlines():
            line = re.sub(r"\\parbox\[.\]\{.*?em\}", "", line).replace("$-$", "-")
            line = re.sub(r"(?<=\d),(?=\d{3})", "", line)
            parts.setdefault(heading, []).append(list(map(float, re.findall(_NUMBER, line))))
    return [[n for part in row for n in part] for row in zip(*parts.values(), strict=True)]


def rounds_to(number, shown):
    """Whether a file's number is the one shown, given that the file may have rounded it too."""
    return abs(number - float(shown)) <= 0.551 * 10 ** -len(shown.partition(".")[2]) and (
        "." in shown or number == int(shown)
    )


def missing_figures(page_rows, file_rows):
    """Return the page's figures that the file lacks. Each of the file's may serve only once."""
    numbers, missing = Counter(number for row in file_rows for number in row), []
    for shown in sorted((text for row in page_rows for text in row), key=len, reverse=True):
        fitting = [number for number in +numbers if rounds_to(number, shown)]
        if fitting:
            numbers[min(fitting)] -= 1
        else:
            missing.append(shown)
    return missing


def holds_in_order(page_row, file_row):
    rest = iter(file_row)
    return all(any(rounds_to(number, shown) for number in rest) for shown in page_row)


def compile_latex(sources, folder, points=10):
    """Set each source in a plain article, and return pdflatex's errors and overflows by name."""
    lines = [
        rf"\documentclass[{points}pt]{{article}}",
        r"\usepackage{booktabs}",
        r"\begin{document}",
    ]
    for number, source in enumerate(sources.values()):
        (folder / f"table{number}.tex").write_bytes(source)
        lines.append(rf"\typeout{{TABLE {number}}}\input{{table{number}}}\clearpage")
    (folder / "article.tex").write_text("\n".join([*lines, r"\end{document}"]))
    done = subprocess.run(
        ["pdflatex", "-interaction=batchmode", "-no-shell-escape", "article.tex"],
        cwd=folder,
        capture_output=True,
    )
    logs = re.split(r"(?m)^TABLE \d+$", (folder / "article.log").read_text(errors="replace"))[1:]
    trouble = r"(?m)^! .*|^Overfull .*|Float too large.*|^Missing character.*"
    problems = {
        name: re.findall(trouble, log)[:3] for name, log in zip(sources, logs, strict=False)
    }
    problems["pdflatex"] = [f"ended with {done.returncode}"] if done.returncode else []
    return {name: found for name, found in problems.items() if found}
