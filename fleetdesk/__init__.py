"""A desktop fleet manager for Full Thrust."""

__version__ = "0.1.0"
