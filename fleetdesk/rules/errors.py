"""Mistakes that a user can put right, kept apart from bugs."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """Something that cannot be done as asked. The message is fit to show as it is."""


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest known name, with a leading space; empty if none is near."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = get_close_matches(name.casefold(), by_folded, n=1)
    return f" Did you mean “{by_folded[nearest[0]]}”?" if nearest else ""
