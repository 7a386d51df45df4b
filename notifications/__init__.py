"""What a player is told of things that happened while they were looking elsewhere."""
