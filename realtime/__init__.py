"""Sockets and background work. It knows nothing of games or accounts, so any app may import it."""
