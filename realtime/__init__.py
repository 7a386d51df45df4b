"""Sockets with no game and no account in them. Every other app may import this one."""
