"""Mistakes that a user can put right, kept apart from bugs."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class UserError(Exception):
    """Something that cannot be done as asked. The message is fit to show as it is."""


class Mistakes:
    """Gathers the errors in a file, so that they can all be mended in one go."""

    MOST_SHOWN = 8
    MOST_SOUGHT = 100

    def __init__(self) -> None:
        self._places: dict[str, list[str]] = {}

    @contextmanager
    def noting(self, place: str) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self._places.setdefault(str(error), []).append(place)
            if len(self._places) == self.MOST_SHOWN or sum(map(len, self._places.values())) == self.MOST_SOUGHT:
                raise UserError(f"{self._text()}\nThere may be more.") from None

    def raise_any(self) -> None:
        if self._places:
            raise UserError(self._text())

    def _text(self) -> str:
        return "\n".join(
            f"{first}{f', and {len(others)} more like it' if others else ''}: {error}"
            for error, (first, *others) in self._places.items()
        )


class IllegalPlan(Exception):
    """A planner has proposed something that the rules forbid, which is a bug."""

    def __init__(self, fault: str) -> None:
        super().__init__(f"The plan has {fault}.")


def suggest(name: str, known: Iterable[str], closeness: float = 0.6) -> str:
    """A sentence offering the nearest known name, with a leading space; empty if none is near."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = get_close_matches(name.casefold(), by_folded, n=1, cutoff=closeness)
    return f" Did you mean “{by_folded[nearest[0]]}”?" if nearest else ""
