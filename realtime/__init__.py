"""Sockets and background work, with no game and no account in them. Any app may import this."""
