"""Changes to guests and accounts, and their effects on those players' seats and games."""
