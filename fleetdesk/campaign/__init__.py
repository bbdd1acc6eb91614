"""The open campaign, its snapshots and the one gate that changes it."""
