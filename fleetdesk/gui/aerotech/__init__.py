"""The AeroTech window."""
