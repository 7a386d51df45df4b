"""Sockets. JSON comes in, and HTML goes out."""
