"""What one player may ask of the server. Each is well above real play."""

MESSAGE_LENGTH = 4096
SOCKETS = 100
OPEN_TABLES = 60
MESSAGE_BURST = 60
MESSAGES_A_SECOND = 10
"""Moves that are played do not count: the game itself limits those."""
