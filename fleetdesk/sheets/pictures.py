"""A ship's diagram as a PNG or SVG file."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator

from fleetdesk.exchange.files import write_bytes
from fleetdesk.sheets.diagram import Diagram, Inks

# Black and grey, as most sheets are printed so.
PAPER_INKS = Inks(QColor("black"), QColor("#c8c8c8"), QColor("black"))
_PIXELS_A_UNIT = 4
_MOST_PIXELS = 8000


def picture(diagram: Diagram) -> QImage:
    scale = min(_PIXELS_A_UNIT, _MOST_PIXELS / max(diagram.size.width(), diagram.size.height()))
    image = QImage((diagram.size * scale).toSize() + QSize(1, 1), QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        diagram.paint(painter, PAPER_INKS)
    return image


def write_picture(path: Path, diagram: Diagram) -> None:
    """As SVG if the name says so, and otherwise as PNG."""
    data = QBuffer()
    if path.suffix.lower() == ".svg":
        svg, bounds = QSvgGenerator(), QRectF(0, 0, diagram.size.width(), diagram.size.height())
        svg.setOutputDevice(data)
        svg.setSize(diagram.size.toSize())
        svg.setViewBox(bounds)
        svg.setTitle(diagram.condition.name)
        with QPainter(svg) as painter:
            painter.fillRect(bounds, QColor("white"))
            diagram.paint(painter, PAPER_INKS)
    else:
        QImageWriter(data, b"png").write(picture(diagram))
    write_bytes(path, bytes(data.data().data()))
