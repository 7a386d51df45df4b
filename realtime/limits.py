"""Limits on one user's sockets. Each is well above what real play needs."""

MESSAGE_LENGTH = 4096
SOCKETS = 100
MESSAGE_BURST = 200
MESSAGES_A_SECOND = 20
"""Applies to each socket, and to all of a user's sockets together. Some messages are refunded."""
