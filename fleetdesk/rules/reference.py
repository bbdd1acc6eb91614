"""Reference data that ships with the program."""

from importlib.resources import files


def resource_bytes(name: str) -> bytes:
    return files("fleetdesk.resources").joinpath(name).read_bytes()
