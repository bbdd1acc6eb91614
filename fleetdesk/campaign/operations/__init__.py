"""Everything a user can do to a campaign. Each takes an `Edit`, then ids and values."""
