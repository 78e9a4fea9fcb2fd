"""Lays a graph out for drawing. Terms take cells of a honeycomb, so they never overlap and always fit the width."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from apps.core.text import width
from apps.knowledge.glossary.graph import Graph
from apps.knowledge.glossary.models import Link, Term

CELL, ROW, MARGIN, HEIGHT = 184, 78, 6, 30
# A name's room, in Latin letters, and the width of one.
LETTERS, LETTER = 18, 6.9
BENDS = (0, 30, -30, 60, -60, 90, -90, 130, -130, 180, -180)
STEPS = 24


@dataclass(frozen=True)
class Node:
    term: Term
    label: str
    x: int
    y: int
    width: int

    @property
    def left(self) -> int:
        return self.x - self.width // 2

    @property
    def top(self) -> int:
        return self.y - HEIGHT // 2

    def covers(self, point: complex, margin: int = 4) -> bool:
        return abs(point.real - self.x) < self.width / 2 + margin and abs(point.imag - self.y) < HEIGHT / 2 + margin


@dataclass(frozen=True)
class Arrow:
    subject: Term
    kind: Link
    target: Term
    points: list[complex]

    @property
    def line(self) -> str:
        return coordinates(self.points)

    @property
    def head(self) -> str:
        tip, step = self.points[-1], self.points[-1] - self.points[-2]
        along = step / abs(step)
        return coordinates([tip + along, tip - along * (8 + 4j), tip - along * (8 - 4j)])


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    nodes: list[Node]
    arrows: list[Arrow]


def picture_of(graph: Graph, columns: int) -> Picture:
    spots = placed(graph, columns)
    left, top = min(spot.real for spot in spots.values()), min(spot.imag for spot in spots.values())
    corner = complex(left - CELL / 2 + MARGIN, top - ROW / 2)
    nodes = {term.id: node(term, spots[term.id] - corner) for term in graph.terms}
    size = complex(
        max(each.x for each in nodes.values()) + CELL / 2 - MARGIN, max(each.y for each in nodes.values()) + ROW / 2
    )
    arrows: list[Arrow] = []
    for edge in graph.relations:
        start, end = nodes[edge.subject_id], nodes[edge.target_id]
        others = [each for each in nodes.values() if each not in (start, end)]
        middles = [arrow.points[len(arrow.points) // 2] for arrow in arrows]
        best: tuple[int, list[complex]] | None = None
        for points in routes(start, end):
            faults = sum(other.covers(point) for point in points for other in others)
            faults += sum(not (0 < point.real < size.real and 0 < point.imag < size.imag) for point in points)
            faults += sum(abs(points[len(points) // 2] - middle) < 9 for middle in middles)
            if not best or faults < best[0]:
                best = faults, points
            if not faults:
                break
        assert best
        arrows.append(Arrow(start.term, edge.kind, end.term, best[1]))
    return Picture(round(size.real), round(size.imag), list(nodes.values()), arrows)


def placed(graph: Graph, columns: int) -> dict[UUID, complex]:
    """Each term takes the free cell nearest its neighbours. Then terms change places while that shortens the lines."""
    rows = math.ceil(len(graph.terms) / (columns - 0.5)) + 2
    cells = [
        complex((column + row % 2 / 2) * CELL, row * ROW) for row in range(rows) for column in range(columns - row % 2)
    ]
    middle = sum(cells) / len(cells)
    near: dict[UUID, list[UUID]] = {term.id: [] for term in graph.terms}
    for edge in graph.relations:
        near[edge.subject_id].append(edge.target_id)
        near[edge.target_id].append(edge.subject_id)
    spots: dict[UUID, complex] = {}

    def strain(id: UUID | None, spot: complex) -> float:
        if id is None:
            return 0
        return sum(abs(spot - spots[other]) ** 2 for other in near[id] if other in spots) + abs(spot - middle) ** 2 / 50

    for id in near:
        spots[id] = min((cell for cell in cells if cell not in spots.values()), key=lambda cell: strain(id, cell))
    for _round in range(4):
        for id, cell in ((id, cell) for id in near for cell in cells):
            other, home = next((each for each, spot in spots.items() if spot == cell), None), spots[id]
            before = strain(id, home) + strain(other, cell)
            spots |= {id: cell, other: home} if other else {id: cell}
            if strain(id, cell) + strain(other, home) >= before:
                spots |= {other: cell, id: home} if other else {id: home}
    return spots


def node(term: Term, spot: complex) -> Node:
    label = term.name
    if width(label) > LETTERS:
        while width(label) > LETTERS - 1:
            label = label[:-1]
        label = f"{label.rstrip()}…"
    room = width(label) + sum(map(str.isupper, label)) / 3
    return Node(term, label, round(spot.real), round(spot.imag), min(CELL - 24, round(room * LETTER) + 20))


def routes(start: Node, end: Node) -> Iterator[list[complex]]:
    """From edge to edge of the two boxes: straight, then ever more bent."""
    a, b = complex(start.x, start.y), complex(end.x, end.y)
    for bend in BENDS:
        control = (a + b) / 2 + (b - a) / abs(b - a) * bend * 1j

        def at(t: float, control: complex = control) -> complex:
            return (1 - t) ** 2 * a + 2 * t * (1 - t) * control + t**2 * b

        fine = (step / 200 for step in range(201))
        free = [t for t in fine if not start.covers(at(t), 1) and not end.covers(at(t), 2)]
        yield [at(free[0] + (free[-1] - free[0]) * step / STEPS) for step in range(STEPS + 1)]


def coordinates(points: list[complex]) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
