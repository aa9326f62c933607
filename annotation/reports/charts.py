"""Charts as SVG. The same markup serves the page and the download."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from annotation.reports.progress import Progress
from annotation.reports.report import Report
from lexmap.evaluation.intervals import Estimate

_LABELS, _PANEL, _GAP, _TOP, _ROW = 190, 290, 80, 44, 30
_SQUARE, _MOST_JUDGES = 42, 40


@dataclass(frozen=True)
class _Axis:
    left: int
    low: float

    def x(self, value: float) -> float:
        return round(self.left + (value - self.low) / (1 - self.low) * _PANEL, 1)


def kappa_chart(report: Report) -> str:
    """Each system's mean kappa beside its F1, with a line where selecting nothing gets to."""
    kappas = [
        report.kappas(at, one.cells[0])[0] if one.cells else Estimate(math.nan)
        for at, one in enumerate(report.systems)
    ]
    panels = {
        _("Mean kappa, 2 judges or more"): kappas,
        _("F1 against the majority"): [Estimate(one.accuracy.f1) for one in report.systems],
    }
    return _bars([one.label for one in report.systems], panels, references=2, mark=kappas[1].value)


def accuracy_chart(report: Report) -> str:
    figures = report.summary.accuracies[1:] if report.summary else []
    panels = {
        _("F1 against the links"): [one[2] for one in figures],
        _("First choice right"): [one[3] for one in figures],
    }
    return _bars([one.label for one in report.systems[2:]], panels)


def _bars(
    labels: Sequence[str],
    panels: dict[str, list[Estimate]],
    references: int = 0,
    mark: float = math.nan,
) -> str:
    """The first `references` bars are grey, and `mark` is a line across the first panel."""
    bottom = _TOP + _ROW * len(labels)
    context = {
        "width": _LABELS + len(panels) * (_PANEL + _GAP),
        "height": bottom + 30,
        "top": _TOP - 4,
        "bottom": bottom,
        "labels": [
            {"x": _LABELS - 12, "y": _TOP + _ROW * row + 17, "text": Truncator(text).chars(26)}
            for row, text in enumerate(labels)
        ],
        "panels": [
            _panel(_LABELS + at * (_PANEL + _GAP), *panel, references, math.nan if at else mark)
            for at, panel in enumerate(panels.items())
        ],
    }
    return render_to_string("reports/bars.svg", context)


def _panel(
    left: int, title: str, values: list[Estimate], references: int, mark: float
) -> dict[str, Any]:
    lowest = min((end for one in values for end in one if not math.isnan(end)), default=0)
    axis = _Axis(left, min(0, math.floor(lowest * 4) / 4))
    bars = [
        {
            "x": axis.x(min(value, 0)),
            "y": _TOP + _ROW * row + 3,
            "width": round(abs(axis.x(value) - axis.x(0)), 1),
            "interval": None if math.isnan(low) else (axis.x(low), axis.x(high)),
            "value": value,
            "is_run": row >= references,
        }
        for row, (value, low, high) in enumerate(values)
        if not math.isnan(value)
    ]
    steps = range(round(axis.low * 4), 5, 1 if axis.low > -0.6 else 2)
    return {
        "x": left,
        "end": left + _PANEL + 8,
        "title": title,
        "bars": bars,
        "ticks": [{"x": axis.x(step / 4), "value": step / 4} for step in steps],
        "mark": None if math.isnan(mark) else axis.x(mark),
    }


def pairs_chart(report: Report) -> str:
    """A heat map of Cohen's kappa. Of very many judges, those with the most shared synsets."""
    judges, pairs = (report.summary.judges, report.summary.pairs) if report.summary else ([], [])
    busiest = sorted(range(len(judges)), key=lambda at: -judges[at].shared_synsets)[:_MOST_JUDGES]
    shown = sorted(busiest, key=report.judges.__getitem__)
    margin = 130
    place = {judge: margin + _SQUARE * at for at, judge in enumerate(shown)}
    squares = [
        {
            "x": place[column],
            "y": place[row] - 30,
            "pair": pair,
            "names": f"{report.judges[row]}, {report.judges[column]}",
            "fill": _shade(pair.kappa),
            "is_dark": pair.kappa > 0.75,
        }
        for pair in pairs
        if pair.one in place and pair.other in place
        for row, column in [(pair.one, pair.other), (pair.other, pair.one)]
    ]
    context = {
        "width": margin + _SQUARE * len(shown) + 70,
        "height": margin + _SQUARE * len(shown) - 20,
        "names": [(Truncator(report.judges[judge]).chars(16), at) for judge, at in place.items()],
        "squares": squares,
    }
    return render_to_string("reports/heat_map.svg", context)


def _shade(kappa: float) -> str:
    if math.isnan(kappa):
        return "#e4e2dc"
    pale, full = (240, 247, 247), (19, 105, 122) if kappa >= 0 else (230, 140, 110)
    mixed = (round(a + (b - a) * min(abs(kappa), 1)) for a, b in zip(pale, full, strict=True))
    return "#" + "".join(f"{channel:02x}" for channel in mixed)


def pace_chart(progress: Progress) -> str:
    most = max(count for _day, count in progress.days) or 1
    bars = [
        {"day": day, "count": count, "x": 50 + 28 * at, "y": 130 - round(110 * count / most)}
        for at, (day, count) in enumerate(progress.days)
    ]
    for at, bar in enumerate(reversed(bars)):
        bar.update(height=130 - bar["y"], is_labelled=at % 7 == 0)  # type: ignore[operator]
    return render_to_string("reports/pace.svg", {"bars": bars, "most": most})


REPORT_CHARTS: dict[str, Callable[[Report], str]] = {
    "kappa": kappa_chart,
    "accuracy": accuracy_chart,
    "pairs": pairs_chart,
}
