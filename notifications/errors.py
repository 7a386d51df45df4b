from datetime import timedelta


class DeliveryError(Exception):
    """A mail or a push did not leave. The message is shown in the admin, so it names nobody."""

    def __init__(self, why: str, *, is_final: bool = False, wait: timedelta = timedelta()) -> None:
        super().__init__(why)
        self.is_final, self.wait = is_final, wait


class GoneError(DeliveryError):
    """The push service no longer knows this subscription, or takes no more of ours for it."""
