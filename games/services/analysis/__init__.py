"""Thinking, off the event loop: the bots' moves, and hints."""
