from django.http import HttpRequest


def wants_frame(request: HttpRequest) -> bool:
    """Whether a script is asking, and so wants regions to swap rather than a page."""
    return bool(request.htmx)  # type: ignore[attr-defined]
