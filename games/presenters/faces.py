"""The faces of players and bots. A page that shows any includes templates/faces.svg once."""

from django.utils.html import format_html
from django.utils.safestring import SafeString


def face_picture(face: str) -> SafeString:
    """A face as inline SVG. It always stands beside a name, so screen readers skip it."""
    use = format_html('<use href="#face-{}"/>', face)
    return SafeString(f'<svg class="face" viewBox="0 0 64 64" aria-hidden="true">{use}</svg>')
