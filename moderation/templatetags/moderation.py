"""Template tags for what moderation adds to the admin's pages."""

from typing import Any

from django import template
from django.db.models import F, Model
from django.template import Context

from moderation.actions import verbs_for
from moderation.forms import ActionForm
from moderation.selectors import cases_for, waiting_appeals
from moderation.services.moderators import MODERATE, is_moderator

register = template.Library()

LISTED = 20


@register.inclusion_tag("moderation/actions.html", takes_context=True)
def actions(context: Context, target: Model) -> dict[str, Any]:
    """Show a button for each action that applies to the target. Each button opens its form."""
    request = context["request"]
    if context.get("objection") or not request.user.has_perm(MODERATE):
        return {}
    subject = [context["dossier"].player.pk] if "dossier" in context else []
    fixed = {"target": target.pk, "next": request.path, "at_fault": subject}
    verbs = verbs_for(target, request.user)
    return {"forms": [ActionForm(verb, target, initial=fixed | {"verb": verb}) for verb in verbs]}


@register.inclusion_tag("moderation/attention.html", takes_context=True)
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
