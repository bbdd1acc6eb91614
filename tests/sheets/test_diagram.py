from fractions import Fraction
from itertools import combinations

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships.bill import PricedDesign
from fleetdesk.rules.ships.condition import Effect, Fault, systems
from fleetdesk.rules.ships.design import Design, Fitting, Frame
from fleetdesk.rules.ships.price_list import price_list
from fleetdesk.rules.ships.pricing import add_fitting, price
from fleetdesk.sheets.diagram import Condition, Diagram, Inks
from tests.support import stock


def one_of_everything(design):
    for fitting_type, row in price_list(design.edition).items():
        for choice in row.options.get(row.listed_by, [None]):
            design, _ = add_fitting(design, fitting_type, row.chosen({row.listed_by: choice} if choice else {}))
    return design


EXTREMES = [
    one_of_everything(Design("Everything", 300, 4)),
    one_of_everything(Design("Everything new", 300, 4, Frame(250, 3, armour=((70, 2), (0, 0), (3, 3))))),
    Design("Dust", 1, 0),
    Design("Moon", 10_000, 1, fittings=(Fitting(1, "pdaf", 5000),)),
]


def colours_in(diagram):
    image = QImage(diagram.size.toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        diagram.paint(painter, Inks(QColor("black"), QColor("#00ff00"), QColor("#ff0000")))
    return set(memoryview(image.constBits()).cast("I"))


@pytest.mark.parametrize("design", [*stock().values(), *EXTREMES], ids=lambda design: design.name)
def test_every_system_is_drawn_inside_the_frame_and_clear_of_the_rest(qapp, design):
    bill = price(design, HouseRules())
    diagram = Diagram(PricedDesign(design, bill))
    assert {system for placed in diagram.placed for system in placed.systems} == set(
        systems(PricedDesign(design, bill))
    )
    shapes = [placed.bounds for placed in diagram.placed] + [
        row.bounds for row in diagram.hull_rows + diagram.armour_rows
    ]
    assert all(QRectF(QPointF(), diagram.size).contains(shape) for shape in shapes)
    assert not any(one.intersects(two) for one, two in combinations(shapes, 2))
    assert 0xFF00FF00 in colours_in(diagram)


def test_a_fault_is_crossed_out_and_an_empty_tank_is_unfilled(qapp):
    design = stock()["Corvette"]
    bill = price(design, HouseRules())
    hurt = Condition("Hurt", (Fault("ftl", Effect.FAILED),), 0, Fraction(0))
    assert {0xFFFF0000, 0xFF00FF00} & colours_in(Diagram(PricedDesign(design, bill))) == {0xFF00FF00}
    assert {0xFFFF0000, 0xFF00FF00} & colours_in(Diagram(PricedDesign(design, bill), hurt)) == {0xFFFF0000}
