"""The Game night panel."""
