"""What one player may ask of the game. Each is well above real play."""

OPEN_TABLES = 60
