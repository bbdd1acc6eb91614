"""Life plans, yard visits and readiness."""
