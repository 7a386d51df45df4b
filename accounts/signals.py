from django.dispatch import Signal

activity_changed = Signal()
"""A superuser has deactivated or reactivated `user`. It also sends `by`, and their `reason`."""
