"""What one player may ask of the server. Each is well above real play."""

MESSAGE_LENGTH = 4096
SOCKETS = 100
OPEN_TABLES = 60
MESSAGE_BURST = 200
MESSAGES_A_SECOND = 20
"""For a player's sockets together. A table's heartbeat counts only against its own socket, and a
move that is played does not count at all."""
