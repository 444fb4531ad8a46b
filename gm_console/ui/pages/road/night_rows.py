"""The night as a strip: whose shift is when, and who has six hours of sleep."""

from collections.abc import Iterator

from rich.cells import cell_len

from gm_console.rules.road.watch import WatchShift
from gm_console.ui.drawing.spans import Line, Span, fit
from gm_console.ui.forms.layout import GAP, Prose, Row, label
from gm_console.ui.forms.page import AnyPage

_LONGEST_SHIFT = 16


def night_rows(
    page: AnyPage,
    shifts: list[WatchShift],
    stirred: list[str],
    is_broken: bool = False,
    is_over: bool = False,
) -> Iterator[Row]:
    """The shifts, and under them the hours. `stirred` are those in whose shift danger came.

    Once the watch `is_over`, the hours give their room to its roll.
    """
    if not shifts:
        return
    t, legend = page.t, page.t("ui.watch.legend")
    # Where height is short, the legend stands beside the hours.
    width = page.width - (0 if page.roomy or is_over else cell_len(legend) + GAP)
    each = max(4, min(_LONGEST_SHIFT, (width - 1) // len(shifts)))
    names: Line = []
    for shift in shifts:
        sign, tone = ("✓", "good") if shift.lets_sleep and not is_broken else ("✗", "warn")
        marked = "accent bold" if shift.watcher.id in stirred else ""
        name = fit(shift.watcher.name, each - 3).rstrip()
        names += [
            Span("│", "line"),
            Span(f"{name} ", f"field {marked}"),
            Span(fit(sign, each - 2 - cell_len(name)), f"field {tone} bold"),
        ]
    starts = "".join(fit(t.number(round(float(shift.start), 1)), each) for shift in shifts)
    end = t("ui.watch.hours", hours=int(shifts[-1].end))
    hours = starts[: each * len(shifts) + 1 - len(end)] + end
    yield Prose([*names, Span("│", "line")])
    yield [] if is_over else [label(hours, "dim"), label(legend, "dim")]
