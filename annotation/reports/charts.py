"""Charts as SVG. The same markup serves the page and the download."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from annotation.reports.progress import Progress
from annotation.reports.report import Report
from lexmap.evaluation.intervals import Estimate

_TOP = 44
_SQUARE, _MOST_JUDGES = 42, 40
_FIT_A_PHONE = 6  # judges; a larger heat map would be too small to read there, so it scrolls


class _Layout(NamedTuple):
    """The sizes of a bar chart. A narrow one has each label above its bar, and stacked panels."""

    left: int
    panel: int
    gap: int
    row: int


_WIDE, _NARROW = _Layout(190, 290, 80, 30), _Layout(16, 224, 60, 42)


@dataclass(frozen=True)
class _Axis:
    layout: _Layout
    low: float

    def x(self, value: float) -> float:
        return round((value - self.low) / (1 - self.low) * self.layout.panel, 1)


def kappa_chart(report: Report, *, narrow: bool = False) -> str:
    """Each system's mean kappa beside its F1, with a line where selecting nothing gets to."""
    kappas = [
        report.kappas(at, one.cells[0])[0] if one.cells else Estimate(math.nan)
        for at, one in enumerate(report.systems)
    ]
    panels = {
        _("Mean kappa, 2 judges or more"): kappas,
        _("F1 against the majority"): [Estimate(one.accuracy.f1) for one in report.systems],
    }
    labels = [one.label for one in report.systems]
    return _bars(labels, panels, narrow, references=2, mark=kappas[1].value)


def accuracy_chart(report: Report, *, narrow: bool = False) -> str:
    figures = report.summary.accuracies[1:] if report.summary else []
    panels = {
        _("F1 against the links"): [one[2] for one in figures],
        _("First choice right"): [one[3] for one in figures],
    }
    return _bars([one.label for one in report.systems[2:]], panels, narrow)


def _bars(
    labels: Sequence[str],
    panels: dict[str, list[Estimate]],
    narrow: bool,
    references: int = 0,
    mark: float = math.nan,
) -> str:
    """The first `references` bars are grey, and `mark` is a line across the first panel."""
    layout = _NARROW if narrow else _WIDE
    bottom = _TOP + layout.row * len(labels)
    width, height = layout.panel + layout.gap, bottom + 30
    tops = [_TOP + layout.row * (row + 1) - 27 for row in range(len(labels))]  # of the bars
    names = [
        {"y": top - 4 if narrow else top + 14, "text": Truncator(text).chars(36 if narrow else 26)}
        for top, text in zip(tops, labels, strict=True)
    ]
    context = {
        "width": layout.left + width * (1 if narrow else len(panels)),
        "height": height * (len(panels) if narrow else 1),
        "narrow": narrow,
        "top": _TOP - 4,
        "bottom": bottom,
        "end": layout.panel + 8,
        "panels": [
            {
                "x": layout.left + (0 if narrow else at * width),
                "y": at * height if narrow else 0,
                "title": title,
                "labels": names if narrow or not at else [],
                **_panel(layout, tops, values, references, math.nan if at else mark),
            }
            for at, (title, values) in enumerate(panels.items())
        ],
    }
    return render_to_string("reports/bars.svg", context)


def _panel(
    layout: _Layout, tops: Sequence[int], values: list[Estimate], references: int, mark: float
) -> dict[str, Any]:
    lowest = min((end for one in values for end in one if not math.isnan(end)), default=0)
    axis = _Axis(layout, min(0, math.floor(lowest * 4) / 4))
    bars = [
        {
            "x": axis.x(min(value, 0)),
            "y": tops[row],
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
        "may_shrink": len(shown) <= _FIT_A_PHONE,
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
