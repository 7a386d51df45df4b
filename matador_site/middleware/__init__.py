"""Middleware that applies to the whole site."""
