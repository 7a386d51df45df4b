from django import template
from django.template import Context
from django.urls import reverse
from django.utils.http import urlencode

from accounts.models import Site

register = template.Library()


@register.simple_tag(takes_context=True)
def returning_url(context: Context, name: str) -> str:
    """The sign-up or log-in URL `name`, set to return to this page, which may be an invitation."""
    request = context["request"]
    in_accounts = request.path.startswith(reverse("account_overview"))
    back = request.GET.get("next") if in_accounts else request.path
    return reverse(name) + (f"?{urlencode({'next': back})}" if back and back != "/" else "")


@register.simple_tag
def this_site() -> Site:
    return Site.to_show()
