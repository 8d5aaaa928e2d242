"""The part of a board that changes from step to step: sites, markers, arrows, counters and their labels."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil, dist, sqrt

from pbem.report.maps import arrows, pieces
from pbem.report.maps.ground import Ground
from pbem.report.maps.labels import NEAR, Space
from pbem.report.maps.palette import side_index
from pbem.report.maps.shapes import Point, Stamp, clipped
from pbem.view import Arrow, Board, Site, Stack

_MOST_LINES = 3  # in a tag


def overlay(board: Board, ground: Ground, boards: Sequence[Board]) -> list[Stamp]:
    """Bottom first. `boards` are all those shown, whose arrows may end on this one."""
    layer = _Layer(board, ground)
    # Each of these takes its room on the sheet, so those that matter most come first.
    counters = layer.counters()
    sites = layer.sites()
    paths = layer.paths(dict.fromkeys(_key(arrow) for other in boards for arrow in other.arrows))
    layer.name_sites()
    layer.tag_stacks()
    markers = layer.markers()
    paths += layer.crossings({site.hex: site.name for other in boards for site in other.sites})
    return [
        *layer.battles(),
        *markers,
        *sites,
        *paths,
        *layer.pointers,
        *layer.emblems(),
        *counters,
        *layer.labels,
    ]


def _key(arrow: Arrow) -> Arrow:
    return Arrow(arrow.side, tuple(place for place, _ in groupby(arrow.hexes)), arrow.kind)


class _Layer:
    def __init__(self, board: Board, ground: Ground) -> None:
        self.board, self.ground, self.centres = board, ground, ground.centres
        self.space = Space(ground.width, ground.height)
        self.pointers: list[Stamp] = []
        self.labels: list[Stamp] = []
        self._sites = [site for site in board.sites if site.hex in self.centres]
        self._stacks: defaultdict[str, list[Stack]] = defaultdict(list)
        for stack in sorted(board.stacks, key=lambda stack: stack.side != board.sides[0]):
            if stack.hex in self.centres:
                self._stacks[stack.hex].append(stack)
        # The hexes on other boards, by the hex here, "to" or "from", the side and the kind of arrow.
        self._crossings: defaultdict[tuple[str, str, int | None, str], list[str]] = defaultdict(list)

    def _side(self, side: str) -> int | None:
        return side_index(side, self.board.sides)

    def counters(self) -> list[Stamp]:
        stamps = []
        for place, stacks in self._stacks.items():
            x, y = self.centres[place]
            for stack, (dx, dy, room, height) in zip(stacks, _slots(stacks), strict=True):
                counter = pieces.counter(self._side(stack.side), clipped(stack.label, 6), room, height)
                self.space.take(x + dx, y + dy, counter.width, counter.height)
                state = f" ({', '.join(stack.marks)})" if stack.marks else ""
                tip = f"{place}, {stack.side.title()}: {stack.detail}{state}"
                stamps.append(Stamp(counter.art, x + dx, y + dy, tip))
        return stamps

    def sites(self) -> list[Stamp]:
        stamps = []
        for site in self._sites:
            x, y = self.centres[site.hex]
            self.space.take(x, y, 40, 20 if site.hex in self._stacks else 30)
            stamps.append(Stamp(pieces.border(self._side(site.holder)), x, y, _describe(site)))
            stamps += self.ground.badges[site.hex]  # again, since the border covers them
        return stamps

    def emblems(self) -> Iterator[Stamp]:
        for site in self._sites:
            if site.hex not in self._stacks:
                art = pieces.emblem(self._side(site.holder), site.capital, site.ruined)
                yield Stamp(art, *self.centres[site.hex], _describe(site))

    def battles(self) -> Iterator[Stamp]:
        for place in dict.fromkeys(self.board.battles):
            if place in self.centres:
                bordered = any(site.hex == place for site in self._sites)
                yield Stamp(pieces.burst(44 if bordered else 35), *self.centres[place], f"Battle in {place}")

    def markers(self) -> list[Stamp]:
        stamps = []
        for place, word in self.board.markers:
            if place not in self.centres:
                continue
            if word in pieces.MARKERS:
                stamps.append(Stamp(pieces.MARKERS[word], *self.centres[place], f"{place}: {word}"))
            else:
                self._label(place, None, _tag(None, [word]), f"{place}: {word}")
        return stamps

    def paths(self, moves: dict[Arrow, None]) -> list[Stamp]:
        stamps: list[Stamp] = []
        for move in moves:
            side = self._side(move.side)
            runs = [(here, list(run)) for here, run in groupby(move.hexes, self.centres.__contains__)]
            for i, (here, run) in enumerate(runs):
                if here and len(run) > 1:
                    stamps += self._path(side, move.kind, [self.centres[place] for place in run])
                if here and i > 0:
                    self._crossings[run[0], "from", side, move.kind].append(move.hexes[0])
                if here and i + 1 < len(runs):
                    self._crossings[run[-1], "to", side, move.kind].append(move.hexes[-1])
        return stamps

    def _path(self, side: int | None, kind: str, points: list[Point]) -> Iterator[Stamp]:
        parts = [points]
        if self.board.wrap:
            parts = list(arrows.unwrapped(points, self.ground.width / 2, self.ground.span))
        self.space.take(*arrows.head(parts[-1]), 10, 10)
        for part in parts:
            yield arrows.arrow(side, kind, part, arrows.CLEAR if part is parts[-1] else 0, part is parts[0])

    def crossings(self, names: dict[str, str]) -> list[Stamp]:
        """A move between boards is a short arrow on each, with a tag that names its other end."""
        stamps = []
        for (place, way, side, kind), ends in self._crossings.items():
            lines = [f"{way} {names.get(end) or end}" for end in dict.fromkeys(ends)]
            tag, here = _tag(side, lines), self.centres[place]
            if at := self.space.apart(here, tag.width, tag.height):
                self.labels.append(Stamp(tag.art, *at, f"{place}: {', '.join(lines)}"))
                edge = _nearest(here, at, tag)
                if way == "to":
                    stamps.append(arrows.arrow(side, kind, [here, edge], short=1))
                else:
                    stamps.append(arrows.arrow(side, kind, [edge, here], tail=False))
        return stamps

    def name_sites(self) -> None:
        for site in self._sites:
            if site.name:
                side = self._side(site.holder)
                plate = pieces.name_plate(side, clipped(site.name, 20), site.capital, site.ruined)
                self._label(site.hex, side, plate, _describe(site))

    def tag_stacks(self) -> None:
        for place, stacks in self._stacks.items():
            for stack in stacks:
                if stack.marks:
                    # It touches its counter, so that it cannot be taken for a neighbour's.
                    gap = max(dy + 0.54 * height for _, dy, _, height in _slots(stacks))
                    side, tip = self._side(stack.side), f"{place}: {', '.join(stack.marks)}"
                    self._label(place, side, _tag(side, stack.marks), tip, gap)

    def _label(self, place: str, side: int | None, label: pieces.Piece, tip: str, gap: float = NEAR) -> None:
        """A label with no room near its hex is left out: it would hide more than it tells."""
        x, y = here = self.centres[place]
        if at := self.space.beside(here, label.width, label.height, gap):
            self.labels.append(Stamp(label.art, *at, tip))
            edge = _nearest(here, at, label)
            if (length := dist(here, edge)) > gap + 1:
                dx, dy = (edge[0] - x) / length, (edge[1] - y) / length
                line = pieces.pointer(side, round(dx * (length - 10)), round(dy * (length - 10)))
                self.pointers.append(Stamp(line, x + 12 * dx, y + 12 * dy))


def _slots(stacks: Sequence[Stack]) -> list[tuple[float, float, float, float]]:
    """Where each counter of one hex goes, and its greatest width and height."""
    if len(stacks) == 1:
        # Long labels get a flat counter, which leaves the terrain in sight.
        return [(0, 2, 34, 27) if len(stacks[0].label) <= 2 else (0, 1, 36, 20)]
    if len(stacks) == 2:
        if all(len(stack.label) <= 2 for stack in stacks):
            return [(-14, 1, 26, 24), (14, 1, 26, 24)]
        return [(0, -9, 36, 17), (0, 10, 36, 17)]
    columns = ceil(sqrt(len(stacks)))
    rows = ceil(len(stacks) / columns)
    width, height = 56 / columns, 36 / rows
    return [
        (
            width * (i % columns - (columns - 1) / 2),
            height * (i // columns - (rows - 1) / 2),
            width * 0.9,
            height * 0.88,
        )
        for i in range(len(stacks))
    ]


def _nearest(point: Point, at: Point, label: pieces.Piece) -> Point:
    """The part of a label that is closest to a point, short of its round ends."""
    reach_x, reach_y = label.width / 2 - 3, label.height / 2
    return (
        min(max(point[0], at[0] - reach_x), at[0] + reach_x),
        min(max(point[1], at[1] - reach_y), at[1] + reach_y),
    )


def _tag(side: int | None, words: Sequence[str]) -> pieces.Piece:
    lines = [clipped(word, 20) for word in words[:_MOST_LINES]]
    if len(words) > _MOST_LINES:
        lines[-1] = f"+{len(words) - _MOST_LINES + 1} more"
    return pieces.tag(side, tuple(lines))


def _describe(site: Site) -> str:
    holder = f"held by {site.holder.title()}" if site.holder else "held by nobody"
    facts = [f"{site.hex} {site.name}".strip(), "capital" * site.capital, "ruined" * site.ruined, holder]
    return ", ".join(fact for fact in facts if fact)
