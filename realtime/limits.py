"""What one person's sockets may ask of the server. Each is well above real play."""

MESSAGE_LENGTH = 4096
SOCKETS = 100
MESSAGE_BURST = 200
MESSAGES_A_SECOND = 20
"""For a person's sockets together, and for each alone. A consumer may excuse a message."""
