"""The symbol for each system, drawn in a square of side `CELL` about the origin, with fore at the top."""

# ruff: noqa: E501

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Self

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from fleetdesk.rules.ships.arcs import BEARINGS
from fleetdesk.rules.ships.design import Design, Edition, Fitting
from fleetdesk.rules.ships.price_list import TURRET, price_list, spaced
from fleetdesk.sheets.lettering import set_type

CELL = 30
_VARIANT_MARKS = {"interceptor": "I", "attack": "A", "fast": "F", "heavy": "H", "long-range": "L", "torpedo": "T"}


class Symbol:
    """Strokes, solid shapes and a mark, built up by chaining."""

    def __init__(self) -> None:
        self._strokes = QPainterPath()
        self._solids = QPainterPath()
        self.caption = ""  # To go under it.
        self._marks: list[tuple[str, QRectF, int]] = []

    def circle(self, radius: float, x: float = 0, y: float = 0, *, solid: bool = False) -> Self:
        self._path(solid).addEllipse(QPointF(x, y), radius, radius)
        return self

    def box(self, width: float, height: float, y: float = 0, corner: float = 0, *, solid: bool = False) -> Self:
        self._path(solid).addRoundedRect(QRectF(-width / 2, y - height / 2, width, height), corner, corner)
        return self

    def line(self, *xy: float) -> Self:
        self._strokes.addPolygon(_polygon(xy))
        return self

    def shape(self, *xy: float, solid: bool = False) -> Self:
        self._path(solid).addPolygon(_polygon(xy))
        self._path(solid).closeSubpath()
        return self

    def bow(self, radius: float, middle_degrees: float, span_degrees: float, y: float = 0) -> Self:
        bounds = QRectF(-radius, y - radius, 2 * radius, 2 * radius)
        self._strokes.arcMoveTo(bounds, middle_degrees - span_degrees / 2)
        self._strokes.arcTo(bounds, middle_degrees - span_degrees / 2, span_degrees)
        return self

    def mark(self, text: str, y: float = 0, size: int = 11, *, fit: bool = True) -> Self:
        if text:
            size = min(size, 25 // len(text)) if fit else size
            self._marks.append((text, QRectF(-CELL, y - CELL / 2, 2 * CELL, CELL), size))
        return self

    def pointing(self, arcs: tuple[str, ...]) -> Self:
        """A pointer at the edge for each arc."""
        for arc in arcs:
            pointer = _polygon((-3.6, -9.6, 0, -14, 3.6, -9.6, -3.6, -9.6))
            self._solids.addPolygon(QTransform().rotate(BEARINGS[arc]).map(pointer))
        return self

    def fanning(self, arcs: tuple[str, ...]) -> Self:
        """A heavy stretch of ring for each of Continuum's arcs."""
        outer, inner = QRectF(-13.3, -13.3, 26.6, 26.6), QRectF(-10.7, -10.7, 21.4, 21.4)
        for arc in arcs:
            start = 90 - BEARINGS[arc] - 26
            self._solids.arcMoveTo(outer, start)
            self._solids.arcTo(outer, start, 52)
            self._solids.arcTo(inner, start + 52, -52)
            self._solids.closeSubpath()
        return self

    def paint(self, painter: QPainter, ink: QColor) -> None:
        painter.strokePath(self._strokes, QPen(ink, 1.2, j=Qt.PenJoinStyle.RoundJoin))
        painter.fillPath(self._solids, ink)
        for text, bounds, size in self._marks:
            set_type(painter, size, bold=True)
            painter.setPen(ink)
            painter.drawText(bounds, Qt.AlignmentFlag.AlignCenter, text)

    def _path(self, solid: bool) -> QPainterPath:
        return self._solids if solid else self._strokes


def _polygon(xy: tuple[float, ...]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in zip(xy[::2], xy[1::2], strict=True)])


def _bow_tie(s: Symbol, size: float) -> Symbol:
    return s.shape(0, 0, -size, -size * 0.65, -size, size * 0.65, solid=True).shape(
        0, 0, size, -size * 0.65, size, size * 0.65, solid=True
    )


def _craft(s: Symbol) -> Symbol:
    return s.shape(0, -12, 7, -3, 7, 4, 11, 11, -11, 11, -7, 4, -7, -3)


# Each takes an empty symbol and the text that tells its size or kind.
_DRAWINGS: dict[str, Callable[[Symbol, str], Symbol]] = {
    "a-battery": lambda s, _: s.circle(8.5).mark("A"),
    "b-battery": lambda s, _: s.circle(8.5).mark("B"),
    "c-battery": lambda s, _: s.circle(8.5).mark("C"),
    "aa-battery": lambda s, _: s.circle(8.5).mark("AA", size=8),
    "needle-beam": lambda s, _: s.circle(8.5).shape(0, -7.5, 2.2, 6.5, -2.2, 6.5, solid=True),
    "pulse-torpedo": lambda s, _: s.box(13, 17, corner=3).circle(3, 0, -3.5, solid=True).line(-4, 3, 4, 3).line(-4, 5.5, 4, 5.5),
    "nova-cannon": lambda s, _: s.box(17, 17).shape(0, -8, 2, -2, 8, 0, 2, 2, 0, 8, -2, 2, -8, 0, -2, -2, solid=True),
    "wave-gun": lambda s, _: s.box(17, 17).bow(4, 90, 110, 6).bow(7.5, 90, 100, 6).bow(11, 90, 76, 6),
    "ortillery": lambda s, _: s.box(19, 19).shape(-5, -6, 5, -6, 0, 3, solid=True).line(-6, 6, 6, 6),
    "submunition": lambda s, _: s.shape(-8, -8, 8, -8, 0, 9).circle(1.7, -3, -5, solid=True).circle(1.7, 3, -5, solid=True).circle(1.7, 0, 1, solid=True),
    "missile": lambda s, _: s.shape(0, -12, 3, -6, 3, 6, 6, 12, -6, 12, -3, 6, -3, -6).shape(0, -12, 3, -6, -3, -6, solid=True),
    "minelayer": lambda s, _: s.box(12, 24, corner=2).circle(2.4, 0, -7, solid=True).circle(2.4, solid=True).circle(2.4, 0, 7, solid=True),
    "minesweeper": lambda s, _: s.shape(0, 11, -11, -5, 0, -11, 11, -5).circle(2.6, 0, -2, solid=True),
    "pdaf": lambda s, _: _bow_tie(s.circle(7.5), 6),
    "adaf": lambda s, _: _bow_tie(s.circle(7.5).circle(11), 6),
    "screen": lambda s, _: s.circle(3.6, solid=True).bow(7, 90, 110).bow(7, 270, 110).bow(10.5, 90, 110).bow(10.5, 270, 110),
    "reflex-field": lambda s, _: s.circle(10.5).line(-6, -5, 0, 4, 6, -5).line(-6, 4, 6, 4),
    "cloak": lambda s, _: s.circle(10.5).shape(0, -10, 7, -7.3, 10.4, 0, 7, 7.3, 0, 10, solid=True),
    "fire-control": lambda s, _: s.box(15, 18).circle(3.8, solid=True),
    "fighter-group": lambda s, kind: s.shape(0, -12, 12, 10, -12, 10).mark(kind, 3 + 2 * (len(kind) > 1), 10 if len(kind) < 2 else 7),
    "hangar-bay": lambda s, mass: s.shape(-12, 10, -12, -5, -7, -10, 7, -10, 12, -5, 12, 10).mark(mass, 0.5),
    "dropship": lambda s, mass: _craft(s).mark(mass, 3, 9),
    "fuel-shuttle": lambda s, mass: _craft(s).shape(0, -12, 7, -3, -7, -3, solid=True).mark(mass, 4, 9),
    "quarters": lambda s, mass: s.box(22, 20).box(22, 4, -8, solid=True).mark(mass, 2, 10),
    "tank": lambda s, mass: s.box(25, 16, corner=8).mark(mass, size=10),
    "pump": lambda s, _: s.circle(8).shape(-4, -5.5, 7, 0, -4, 5.5, solid=True).line(-13, 0, -8, 0).line(8, 0, 13, 0),
    "refinery": lambda s, _: s.shape(-3, -11, 3, -11, 3, -3, 10, 10, -10, 10, -3, -3).shape(-6.8, 4, 6.8, 4, 10, 10, -10, 10, solid=True),
    "ftl": lambda s, _: s.box(24, 18).line(-9, 0, -6, -5, -2, 5, 2, -5, 6, 5, 9, 0),
    "drive": lambda s, thrust: s.shape(0, -12, 12, -4, 12, 11, -12, 11, -12, -4).mark(thrust, 2, 13),
}  # fmt: skip


# Continuum fittings that look as their second-edition forebears do.
_LIKE = {
    "pds": "pdaf", "fireControl": "fire-control", "mineLayer": "minelayer", "mineSweeper": "minesweeper", "reflex": "reflex-field",
    "cloakDevice": "cloak", "spinalNova": "nova-cannon", "spinalWave": "wave-gun", "fighters": "fighter-group",
}  # fmt: skip
# For the key on record sheets, as players will not know these.
_LOOKS = {
    "tank": "Capsule: fuel tank, and its mass",
    "pump": "Arrow in a circle: fuel pump",
    "refinery": "Flask: refinery",
    "fuel-shuttle": "Triangle with a black tip: fuel shuttle",
}
# The rest are told by letters: in a circle for a gun, a hexagon for ordnance, and a box for anything else.
_LETTERS = {
    "beam": "", "emp": "E", "transporter": "X", "gravitic": "V", "plasmaCannon": "P", "graser": "G", "phaser": "H", "needle": "N",
    "kgun": "K", "pbl": "B", "gatling": "Ga", "particle": "Pa", "meson": "Me", "pulser": "Pu", "torpedoPulse": "PT", "fusion": "Fu",
    "submunition": "Su", "mkp": "MK", "turret": "T", "ads": "AD", "scatterGun": "Sc", "grapeshot": "Gr",
    "spinalBeam": "SB", "spinalPlasma": "SP", "spinalSingularity": "SS", "missile": "HM", "salvo": "SR", "salvoLauncher": "SL",
    "amt": "AM", "rocketPod": "RP", "boardingTorpedoLauncher": "BT", "boardingTorpedoMagazine": "BTM", "magazine": "Salvo",
    "suicide": "Self", "holofield": "Holo", "stealthField": "Stlth", "shroud": "Shrd", "cloakField": "Cloak", "ecm": "ECM", "decoy": "Decoy",
    "hangar": "Hangr", "launchTube": "Tube", "gunboatRack": "Rack", "gunboats": "Boats", "adfc": "ADFC", "sensors": "Sens",
    "bay": "Bay", "marines": "Mar", "damageControl": "DCP",
}  # fmt: skip
_BAY_LETTERS = {"cargo": "Hold", "passenger": "Pass", "troop": "Troop", "boat": "Boat", "tender": "Tend"}
_WING_MARKS = {
    "standard": "",
    "lightInterceptor": "LI",
    "lightAttack": "LA",
    "multiRole": "MR",
    "assault": "As",
    "MKP": "K",
}
# Options that change how a fitting plays, and so get a small letter beside it.
_FLAGS = {
    "advanced": "+", "area": "A", "heavy": "H", "highIntensity": "I", "fast": "F", "longRange": "L", "ftl": "J", "robot": "R",
    "catapult": "C", "isRack": "K", "short": "S", "medium": "M", "long": "L", "er": "E", "twostage": "2", "screened": "Z",
}  # fmt: skip


@cache
def star() -> QPainterPath:
    """For a hull box that holds a crew factor."""
    path = QPainterPath()
    path.addPolygon(
        [QTransform().rotate(36 * point).map(QPointF(0, -1.5 if point % 2 else -3.8)) for point in range(10)]
    )
    return path


@cache
def plain_symbol(system_type: str, mark: str = "") -> Symbol:
    return _DRAWINGS[system_type](Symbol(), mark)


@lru_cache(maxsize=4096)
def _symbol(edition: Edition, fitting: Fitting) -> Symbol:
    row, kind = price_list(edition)[fitting.type], fitting.type
    values = row.values(fitting.options)
    if edition == "ft2":
        mark = _VARIANT_MARKS.get(str(values.get("variant")), str(fitting.mass or ""))
        return _DRAWINGS[kind](Symbol(), mark).pointing(fitting.arcs)
    if kind not in _LETTERS:
        drawn = _DRAWINGS[_LIKE.get(kind, kind)](Symbol(), str(fitting.mass or _wing_mark(values)))
    elif (row.role == "weapon" and not kind.startswith("spinal")) or kind == TURRET:
        letters = (
            f"{_LETTERS[kind]}{values[TURRET] if kind == TURRET and TURRET in values else values.get('class', '')}"
        )
        drawn = (
            Symbol().shape(0, -9.5, 8.2, -4.8, 8.2, 4.8, 0, 9.5, -8.2, 4.8, -8.2, -4.8)
            if row.shelf == "Ordnance"
            else Symbol().circle(8.8)
        )
        drawn.mark(letters, size=12 if len(letters) == 1 else 8).fanning(fitting.arcs)
    else:
        letters = _BAY_LETTERS[str(values["type"])] if kind == "bay" else _LETTERS[kind]
        amount = sum(map(bool, (value for name, value in values.items() if name.startswith("boat")))) or values.get(
            "capacity"
        )
        drawn = Symbol().box(27, 22, corner=2).mark(letters, -4.5 if amount else 0, 7, fit=False)
        drawn.mark(str(amount or ""), 4.5, 9)
    flags = "".join(_FLAGS.get(name if value is True else str(value), "") for name, value in values.items())
    drawn.caption = f"{flags} {f'in T{values[TURRET]}' if kind != TURRET and values.get(TURRET) else ''}".strip()
    return drawn


def symbol(edition: Edition, fitting: Fitting) -> Symbol:
    return _symbol(edition, replace(fitting, key=0, count=1))


def explanations(design: Design) -> Iterator[str]:
    """What the symbols that are fleetdesk's own stand for: the fuel fittings, and Continuum's letters."""
    yield from (_LOOKS[fitting.type] for fitting in design.fittings if fitting.type in _LOOKS)
    for fitting in design.fittings if design.frame else ():
        row = price_list(design.edition)[fitting.type]
        values, letters = row.values(fitting.options), _LETTERS.get(fitting.type, "")
        if (letters.isupper() or 0 < len(letters) <= 2) and letters != row.name:
            yield f"{letters} {row.name}"
        if fitting.type == "fighters" and (mark := _wing_mark(values)):
            yield f"{mark} in a triangle: {spaced(str(values['type']))}"
        for name, value in values.items():
            if (word := name if value is True else str(value)) in _FLAGS:
                yield f"{_FLAGS[word]} below: {spaced(word)}"


def _wing_mark(values: Mapping[str, object]) -> str:
    wing = str(values.get("type", ""))
    return _WING_MARKS.get(wing, wing[:1].upper())
