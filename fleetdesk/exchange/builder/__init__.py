"""The JSON of the ftShipBuilder web tool."""
