"""Thin views: each reads a request, calls a service or a selector, and renders."""
