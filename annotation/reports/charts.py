"""Charts as SVG. The same markup serves the page and the download."""

import math
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from annotation.reports.tables import KappaTable

_LABELS, _PANEL, _GAP, _TOP, _ROW = 190, 290, 80, 44, 30


@dataclass(frozen=True)
class _Axis:
    left: int
    low: float

    def x(self, value: float) -> float:
        return round(self.left + (value - self.low) / (1 - self.low) * _PANEL, 1)


def kappa_chart(table: KappaTable) -> str:
    """Each system's mean kappa beside its F1, with a line where selecting nothing gets to."""
    kappas = [next((c.kappa for c in one.column.cells), math.nan) for one in table.systems]
    f1s = [system.accuracy.f1 for system in table.systems]
    bottom = _TOP + _ROW * len(kappas)
    panels = [
        _panel(_LABELS, _("Mean kappa, 2 judges or more"), kappas, mark=kappas[1]),
        _panel(_LABELS + _PANEL + _GAP, _("F1 against the majority"), f1s),
    ]
    context = {
        "width": _LABELS + 2 * (_PANEL + _GAP),
        "height": bottom + 30,
        "top": _TOP - 4,
        "bottom": bottom,
        "labels": [
            {"x": _LABELS - 12, "y": _TOP + _ROW * row + 17, "text": Truncator(one.label).chars(26)}
            for row, one in enumerate(table.systems)
        ],
        "panels": panels,
    }
    return render_to_string("reports/bars.svg", context)


def _panel(left: int, title: str, values: list[float], mark: float = math.nan) -> dict[str, Any]:
    lowest = min((value for value in values if not math.isnan(value)), default=0)
    axis = _Axis(left, min(0, math.floor(lowest * 4) / 4))
    bars = [
        {
            "x": axis.x(min(value, 0)),
            "y": _TOP + _ROW * row + 3,
            "width": round(abs(axis.x(value) - axis.x(0)), 1),
            "value": value,
            "is_run": row > 1,
        }
        for row, value in enumerate(values)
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
