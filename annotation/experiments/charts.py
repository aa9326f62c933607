"""A pivot as SVG: a panel a measure, with lines over an ordered variable, or else bars."""

import math
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext

from annotation.common.colours import COLOURS
from lexmap.experiments.pivot import AXES, REFERENCES, Pivot, value_label
from lexmap.experiments.results import COUNTS, MEASURES

_HEIGHT, _LEFT, _GAP, _TOP, _BELOW, _KEY = 190, 52, 24, 34, 46, 150
_LETTER = 6.25  # the width of one, in an axis's labels
_DASHES = "none", "7 3", "2 3"
_ORDERED = "size", "rank"


def pivot_chart(pivot: Pivot, *, narrow: bool = False) -> str:
    """Return the chart. A narrow one, for a phone, has its panels one above the other."""
    width, panels_a_row, keys_a_row = (234, 1, 2) if narrow else (400, 2, 6)
    own = [column for column in pivot.columns if column not in REFERENCES]
    styles = {
        column: {"colour": COLOURS[at % len(COLOURS)], "dash": _DASHES[at // len(COLOURS) % 3]}
        for at, column in enumerate(own)
    } | {
        column: {"colour": "#858d8f", "dash": dash}
        for column, dash in zip(REFERENCES, _DASHES, strict=False)
        if column in pivot.columns
    }
    panels: list[dict[str, Any]] = [
        _panel(pivot, measure, styles, width)
        | {
            "x": _LEFT + column * (width + _LEFT + _GAP),
            "y": _TOP + row * (_HEIGHT + _TOP + _BELOW),
        }
        for at, measure in enumerate(pivot.measures)
        for row, column in [divmod(at, panels_a_row)]
    ]
    bottom = panels[-1]["y"] + _HEIGHT + _BELOW
    keys: list[dict[str, Any]] = [
        style
        | {
            "label": value_label(column, gettext),
            "x": (0 if narrow else _LEFT) + place * _KEY,
            "y": bottom + 14 + 20 * row,
        }
        for at, (column, style) in enumerate(styles.items())
        if column
        for row, place in [divmod(at, keys_a_row)]
    ]
    context = {
        "title": pivot.title(gettext),
        "axis": gettext(AXES[pivot.view.rows]),
        "panels": panels,
        "keys": keys,
        "size": (panels_a_row * (width + _LEFT + _GAP), (keys[-1]["y"] if keys else bottom) + 12),
        "width": width,
        "height": _HEIGHT,
    }
    return render_to_string("experiments/chart.svg", context)


def _panel(
    pivot: Pivot, measure: str, styles: dict[str, dict[str, str]], panel_width: int
) -> dict[str, Any]:
    series = {
        column: {at: value for at, value in enumerate(values) if value is not None}
        for column in styles
        if column not in REFERENCES or "kappa" in measure
        for values in [[pivot.mean(row, column, measure) for row in pivot.rows]]
    }
    ticks = _ticks([value for values in series.values() for value in values.values()])
    slot = panel_width / max(len(pivot.rows), 1)

    def y(value: float) -> float:
        return round(_HEIGHT * (ticks[-1] - value) / (ticks[-1] - ticks[0]), 1)

    is_ordered = pivot.view.rows in _ORDERED and len(pivot.rows) > 1
    barred = [] if is_ordered else [column for column in series if column not in REFERENCES]
    width = min(0.8 * slot / max(len(barred), 1), 36)
    bars = [
        styles[column]
        | {
            "x": round((at + 0.5) * slot + (place - len(barred) / 2) * width, 1),
            "y": y(max(value, 0)),
            "height": round(abs(y(value) - y(0)), 1),
            "value": value,
        }
        for place, column in enumerate(barred)
        for at, value in series[column].items()
    ]
    lines = [
        styles[column]
        | {
            "points": [
                (round((at + offset) * slot, 1), y(value))
                for at, value in values.items()
                for offset in ([0.5] if is_ordered else [0, 1])
            ]
        }
        for column, values in series.items()
        if column not in barred
    ]
    letters = sum(len(row) + 1 for row in pivot.rows)
    every = math.ceil(letters * _LETTER / panel_width) or 1  # labels that fit
    return {
        "title": gettext(MEASURES[measure]),
        "ticks": [(y(tick), tick) for tick in ticks],
        "decimals": 0
        if measure in COUNTS
        else max(1, -math.floor(math.log10(ticks[1] - ticks[0]) + 1e-9)),
        "labels": [
            (round((at + 0.5) * slot, 1), value_label(row, gettext))
            for at, row in enumerate(pivot.rows)
        ][::every],
        "bars": bars,
        "bar_width": round(0.92 * width, 1),
        "lines": lines,
        "has_dots": is_ordered,
    }


def _ticks(values: list[float]) -> list[float]:
    """Round ones, from zero or below."""
    low, high = min([0, *values]), max([0.001, *values])
    unit = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(unit * factor for factor in (1, 2, 5, 10) if (high - low) / (unit * factor) <= 5)
    return [at * step for at in range(math.floor(low / step), math.ceil(high / step) + 1)]
