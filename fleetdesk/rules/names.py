"""Names that users type: tidy, and unique whatever their letter case."""

import unicodedata
from collections.abc import Iterable

from fleetdesk.rules.errors import UserError
from fleetdesk.rules.limits import MOST_NAME_LETTERS


def tidy(text: str) -> str:
    """One line with single spaces, composed accents and no control characters."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    if line.isprintable():
        return line
    return "".join(letter for letter in line if unicodedata.category(letter) not in ("Cc", "Cs")).strip()


def searchable(text: str) -> str:
    """Without case or accents, so that "zizka" finds Žižka."""
    if text.isascii():
        return text.lower()
    return "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))


def checked_name(text: str, noun: str) -> str:
    name = tidy(text)
    if not name:
        raise UserError(f"A {noun} needs a name.")
    if len(name) > MOST_NAME_LETTERS:
        raise UserError(f"A {noun}’s name can have at most {MOST_NAME_LETTERS} letters: “{name[:30]}…”.")
    return name


class Names:
    """The names in use among one kind of thing."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = {name.casefold() for name in taken}
        self._last_number: dict[str, int] = {}

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self._taken

    def claim(self, text: str, noun: str) -> str:
        """Take exactly this name."""
        name = checked_name(text, noun)
        if name in self:
            raise UserError(f"There is already a {noun} called “{name}”.")
        self._taken.add(name.casefold())
        return name

    def claim_like(self, stem: str) -> str:
        """Take `stem`, or else the first free of "stem 2", "stem 3" and so on."""
        name = stem[:MOST_NAME_LETTERS].rstrip()
        while name in self:
            number = self._last_number[stem] = self._last_number.get(stem, 1) + 1
            name = with_suffix(stem, str(number))
        self._taken.add(name.casefold())
        return name


def with_suffix(stem: str, suffix: str) -> str:
    return f"{stem[: MOST_NAME_LETTERS - len(suffix) - 1].rstrip()} {suffix}"
