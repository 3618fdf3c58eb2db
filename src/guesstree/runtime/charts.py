"""Bar charts as SVG or PNG files. Only drawing one needs matplotlib."""

import io
import logging
import textwrap
import warnings
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from guesstree.runtime.errors import OptionError, missing_extra, option
from guesstree.runtime.files import PathLike, check_writable, write_whole

log = logging.getLogger(__name__)

FORMATS = {".svg": {"Date": None}, ".png": {}}  # with no date, a chart is the same every time
MOST_BARS = 40
GREEN, RED, PURPLE, INK, FAINT = "#2c8056", "#c0453a", "#8f3f9e", "#1f2523", "#686f6d"
TILES = {"G": GREEN, "Y": "#e9bd45", "B": FAINT}
WIDTH, BAR_HEIGHT = 6.0, 0.32  # inches, of the bars' own area
TILE = 17  # points
STYLE = {
    "text.parse_math": False,  # a word with $ in it stays text
    "svg.fonttype": "none",
    "svg.hashsalt": "guesstree",
    "font.size": 11,
    "text.color": INK,
}


class Bar(NamedTuple):
    """With `tiles`, which are colours such as GYB, the label is drawn as a row of the game."""

    label: str
    length: float
    figure: str
    lost: bool = False
    tiles: str = ""


class Chart(NamedTuple):
    title: str
    setting: str  # the game and its rules, without which a figure would mislead
    summary: str
    axis: str
    bars: Sequence[Bar]
    purple: bool = False  # in place of yellow, as in Nerdle

    def save(self, path: PathLike) -> None:
        from matplotlib import style

        suffix, picture = Path(path).suffix.lower(), io.BytesIO()
        with style.context(["default", STYLE]), warnings.catch_warnings(record=True) as caught:
            warnings.filterwarnings("always", "Glyph")
            options = {"bbox_inches": "tight", "pad_inches": 0.3, "metadata": FORMATS[suffix]}
            _figure(self).savefig(picture, format=suffix[1:], dpi=200, **options)
        write_whole(path, picture.getvalue())
        if suffix == ".png" and any("Glyph" in str(each.message) for each in caught):
            log.warning("the font lacks some letters of %s; an .svg file keeps them", path)


def check_chart(path: PathLike | None) -> None:
    """Fail now, before any long work, if a chart is asked for and could not be drawn there."""
    if path is None:
        return
    if Path(path).suffix.lower() not in FORMATS:
        raise OptionError(f"{option('plot')} takes an .svg or .png file, not {str(path)!r}")
    if not find_spec("matplotlib"):
        raise missing_extra(option("plot"), "plots")
    check_writable(path)


def distribution_bars(distribution: Mapping[int, int], limit: int, cut_short: int = 0) -> list[Bar]:
    """How many answers take each number of guesses. Those past the limit are marked as lost."""
    whole, most = sum(distribution.values()) + cut_short, max(distribution, default=0)

    def bar(label: str, count: int, lost: bool) -> Bar:
        share = f"{count / whole:.1%}" if 1000 * count >= whole else "under 0.1%"
        return Bar(label, count, f"{count:,} ({share}{', lost' * lost})" if count else "0", lost)

    bars = [
        bar(f"{used} guess{'es' * (used > 1)}", distribution.get(used, 0), used > limit)
        for used in range(1, most + 1)
    ]
    return bars + [bar("cut short", cut_short, True)] * bool(cut_short)


def _figure(chart: Chart) -> Any:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(WIDTH, BAR_HEIGHT * len(chart.bars)))
    axes, places = figure.add_axes((0, 0, 1, 1)), range(len(chart.bars))
    colours = [RED if bar.lost else GREEN for bar in chart.bars]
    drawn = axes.barh(places, [bar.length for bar in chart.bars], 0.72, color=colours)
    axes.bar_label(drawn, [bar.figure for bar in chart.bars], padding=5)
    axes.set_yticks(places, ["" if bar.tiles else bar.label for bar in chart.bars])
    axes.set(ylim=(len(places) - 0.4, -0.6), xlabel=chart.axis)
    axes.locator_params("x", integer=True)
    axes.tick_params(left=False)
    axes.spines[["top", "right", "left"]].set_visible(False)
    for place, bar in enumerate(chart.bars):
        _draw_tiles(axes, place, bar, chart.purple)
    above: dict[str, Any] = {"xy": (0, 1), "textcoords": "offset points", "va": "bottom"}
    lines = "\n".join(_wrapped(text, 80) for text in (chart.setting, chart.summary))
    summary = axes.annotate(lines, xycoords=axes, xytext=(0, 10), **above)
    heading: dict[str, Any] = {"size": 15, "weight": "bold", "xycoords": summary, "xytext": (0, 6)}
    axes.annotate(_wrapped(chart.title, 50), **heading, **above)
    return figure


def _draw_tiles(axes: Any, place: int, bar: Bar, purple: bool) -> None:
    from matplotlib.transforms import offset_copy

    fills = TILES | {"Y": PURPLE} if purple else TILES
    for tile, (letter, colour) in enumerate(zip(bar.label, bar.tiles, strict=False)):
        if colour in fills:  # a space parts two guesses
            shift = (tile - len(bar.tiles)) * (TILE + 2)
            moved = offset_copy(axes.get_yaxis_transform(), axes.figure, shift, 0, "points")
            at = {"transform": moved}
            axes.plot(0, place, "s", markersize=TILE, color=fills[colour], clip_on=False, **at)
            ink = INK if fills[colour] == TILES["Y"] else "white"
            axes.text(0, place, letter, color=ink, weight="bold", ha="center", va="center", **at)


def _wrapped(text: str, width: int) -> str:
    return textwrap.fill(text, width, max_lines=3)
