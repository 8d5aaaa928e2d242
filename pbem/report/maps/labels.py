"""Finding a free place for each label."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from pbem.report.maps.shapes import Point

Bounds = tuple[float, float, float, float]  # left, top, right, bottom

_BAND = 64  # what is taken is filed by bands of the sheet, so that a search looks only nearby
NEAR = 17  # from a hex's centre to the edge of a label that touches its counter


class Space:
    """A sheet, and the parts of it that are taken."""

    def __init__(self, width: float, height: float) -> None:
        self._width, self._height = width, height
        self._taken: defaultdict[int, list[Bounds]] = defaultdict(list)

    def take(self, x: float, y: float, width: float, height: float) -> None:
        bounds = (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        for band in range(int(bounds[1] // _BAND), int(bounds[3] // _BAND) + 1):
            self._taken[band].append(bounds)

    def place(self, at: Point, width: float, height: float, least: float = NEAR) -> Point | None:
        """Takes the best free place that is at least so far from a point, if one is near."""
        if width + 4 > self._width:
            return None
        for dx, dy in _offsets(width, height, least):
            x = min(max(at[0] + dx, width / 2 + 2), self._width - width / 2 - 2)
            if self._free(x - width / 2, at[1] + dy - height / 2, x + width / 2, at[1] + dy + height / 2):
                self.take(x, at[1] + dy, width + 2, height + 2)
                return x, at[1] + dy
        return None

    def _free(self, left: float, top: float, right: float, bottom: float) -> bool:
        if top < 32 or bottom > self._height:  # the heading is above
            return False
        for band in range(int(top // _BAND), int(bottom // _BAND) + 1):
            for other_left, other_top, other_right, other_bottom in self._taken[band]:
                if left < other_right and other_left < right and top < other_bottom and other_top < bottom:
                    return False
        return True


@lru_cache(maxsize=1024)
def _offsets(width: float, height: float, least: float) -> list[Point]:
    return [offset for gap in (0, 12, 26, 44) for offset in _around(width / 2, height / 2, least + gap)]


def _around(half_width: float, half_height: float, gap: float) -> Iterator[Point]:
    """Below comes first, where a label hides no hex id."""
    slide = max(half_width - 14, 8)
    for y in (gap + half_height, -gap - half_height):
        yield from ((0, y), (slide / 2, y), (-slide / 2, y), (slide, y), (-slide, y))
    for y in (0, gap * 0.7, -gap * 0.7):
        yield from ((gap + 8 + half_width, y), (-gap - 8 - half_width, y))
