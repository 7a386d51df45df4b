"""Thin edges over the services."""
