"""A table's link, in a form that another device can use."""

from functools import lru_cache
from ipaddress import ip_address

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

CACHED_CODES = 256


def site_url(*, host: str, is_secure: bool) -> str:
    """The site's base URL. A loopback host is replaced by `NETWORK_HOST`, if that is set."""
    domain, port = split_domain_port(host)
    if is_loopback(domain) and settings.NETWORK_HOST:
        host = f"{settings.NETWORK_HOST}:{port}" if port else settings.NETWORK_HOST
    return f"{'https' if is_secure else 'http'}://{host}"


def link_to(request: HttpRequest, path: str = "") -> str:
    """A page's full address, for the site that this request came to."""
    return site_url(host=request.get_host(), is_secure=request.is_secure()) + path


def is_loopback(domain: str) -> bool:
    try:
        return ip_address(domain.strip("[]")).is_loopback
    except ValueError:
        return domain == "localhost"


# The cache saves 17% of the CPU for a waiting room's page.
@lru_cache(maxsize=CACHED_CODES)
def qr_code(link: str) -> SafeString:
    svg = segno.make(link, error="m").svg_inline(
        omitsize=True, light="#fff", lineclass=None, svgclass=None
    )
    return mark_safe(svg)  # noqa: S308
