"""The Refuelling panel."""
