"""What moderators do. Each action checks their authority, needs a reason, and is logged."""
