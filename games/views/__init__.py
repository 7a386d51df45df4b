"""Thin edges: each view reads a request, calls a service or a selector, and renders."""
