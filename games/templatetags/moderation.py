"""The parts of the admin's pages that moderation adds."""

from typing import Any

from django import template
from django.db.models import F, Model
from django.template import Context

from games.admin.actions import ActionForm
from games.selectors.dossier import cases_for, waiting_appeals
from games.services.moderation.authority import is_moderator

register = template.Library()

LISTED = 20


@register.inclusion_tag("admin/moderation/action.html", takes_context=True)
def action(context: Context, verb: str, target: Model) -> dict[str, Any]:
    """A button that unfolds into the form for one action."""
    request = context["request"]
    initial = {"verb": verb, "target": target.pk, "next": request.path}
    is_offered = request.user.has_perm("games.moderate") and not context.get("objection")
    return {"form": ActionForm(verb, initial=initial), "is_offered": is_offered}


@register.inclusion_tag("admin/moderation/attention.html", takes_context=True)
def needs_attention(context: Context) -> dict[str, Any]:
    user = context["request"].user
    if not is_moderator(user):
        return {}
    cases = cases_for(user).filter(closed_at=None)
    return {
        "is_moderator": True,
        "open_cases": cases.count(),
        "cases": cases.order_by(F("report_count").desc(), "pk").prefetch_related("reports")[
            :LISTED
        ],
        "appeals": waiting_appeals(user)[:LISTED],
    }
