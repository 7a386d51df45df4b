from django.dispatch import Signal

activity_changed = Signal()
"""Sent when a superuser deactivates or reactivates a user, with `user`, `by` and `reason`."""
