"""Thinking, off the event loop: the bots' moves, hints and reviews."""
