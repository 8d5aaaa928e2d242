"""The turn report as HTML that survives mail programs: tables, inline styles and no script."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pbem.report.maps.palette import SIDE_COLOURS
from pbem.text.plain import plain
from pbem.view import Grid, Report


@cache
def templates() -> Environment:
    """Whatever a template prints is escaped, and has lost its control characters."""
    environment = Environment(
        loader=PackageLoader("pbem.report"),
        autoescape=True,
        finalize=lambda value: value if isinstance(value, Markup) else plain(str(value)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.tests["grid"] = lambda block: isinstance(block, Grid)
    environment.filters["figure_columns"] = figure_columns
    return environment


def figure_columns(grid: Grid) -> list[int]:
    """The columns that are set to the right: those with integers, and no words."""
    columns = enumerate(zip(*grid.rows, strict=False))
    return [i for i, cells in columns if {type(cell) for cell in cells if cell not in ("", "-")} == {int}]


def report_html(report: Report, map_src: str | None) -> str:
    colours = dict(zip(report.sides, SIDE_COLOURS, strict=True))
    return templates().get_template("report.html").render(report=report, map_src=map_src, colours=colours)
