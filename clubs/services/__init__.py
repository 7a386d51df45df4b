"""Everything that changes a club or an event."""
