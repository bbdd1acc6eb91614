"""Rounding, and figures as they are written for people."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec import Struct

from fleetdesk.rules.errors import UserError


class Reading(Struct, frozen=True):
    """A figure ready to show, with how it was reached."""

    label: str
    value: str
    working: str


def half_up(value: Fraction | int) -> int:
    return (2 * value.numerator + value.denominator) // (2 * value.denominator)


def figure(value: Fraction | int, places: int = 1) -> str:
    """At most `places` decimals, half up, with no trailing zeros: 6.4, 64, 1,200."""
    if value.denominator == 1:
        return f"{value.numerator:,}".replace("-", "−")
    whole, part = divmod(half_up(abs(value) * 10**places), 10**places)
    sign = "−" if value < 0 and (whole or part) else ""
    return f"{sign}{whole:,}" + (f".{part:0{places}}".rstrip("0") if part else "")


def percent(chance: Fraction) -> str:
    """Never 0% or 100% for what is not certain."""
    text = figure(chance * 100)
    if text in ("0", "100") and chance not in (0, 1):
        return "<0.1%" if text == "0" else ">99.9%"
    return f"{text}%"


def first_few(texts: Sequence[str], most: int = 5) -> str:
    return ", ".join(texts[:most]) + (f" and {len(texts) - most:,} more" if len(texts) > most else "")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves names and initials as they are."""
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def parse_amount(text: str, *, decimal_comma: bool = False) -> Fraction:
    """Read an amount that is not negative: 12.5, 12,5, 1,200.5, 1e-3, or exactly, 22/7."""
    plain = re.sub(r"(?<=\d)[\s'’](?=\d{3})", "", unicodedata.normalize("NFKC", text).strip())
    if not decimal_comma and re.fullmatch(r"[1-9]\d{0,2},\d{3}", plain):
        raise UserError(f"“{text}” could be {plain.replace(',', '')} or {plain.replace(',', '.')}. Write one of those.")
    for grouping in ",.":
        if re.fullmatch(rf"[1-9]\d{{0,2}}(\{grouping}\d{{3}})+[^\d{grouping}/eE]\d+", plain):
            plain = plain.replace(grouping, "")
    if not re.fullmatch(r"\+?((\d{1,15}([.,]\d{0,20})?|[.,]\d{1,20})([eE][-+]?\d\d?)?|\d{1,30}/[1-9]\d{0,30})", plain):
        raise UserError(f"“{text}” is not a number of 0 or more.")
    return Fraction(plain.replace(",", "."))


def parse_signed(text: str, *, decimal_comma: bool = False) -> Fraction:
    unsigned = re.sub(r"^[-−–]\s*", "", text.strip())
    if not re.match(r"\+?[.,]?\d", unsigned):
        raise UserError(f"“{text}” is not a number.")
    return parse_amount(unsigned, decimal_comma=decimal_comma) * (1 if unsigned == text.strip() else -1)


def has_decimal_commas(texts: Iterable[str]) -> bool:
    """Whether any of a table's numbers has a comma that cannot be separating thousands."""
    return any(re.fullmatch(r"\D?(\d+,(\d\d?|\d{4,})|0,\d+)\D*", text) for text in texts)
