"""Writes: reviews, uploaded records, and progress through the course."""
