"""A table's chat."""

from django.db.models import Exists, OuterRef, Q

from accounts.models import Block
from games.models import Message, Seat
from games.models.tables import LIVE

SHOWN_MESSAGES = 50


def chat_for(code: str, reader_id: int | None) -> list[Message]:
    """The latest messages that this reader may see, oldest first."""
    messages = Message.objects.filter(table__code=code, removed_at=None).select_related("author")
    # A finished game is linked from its players' pages, so its chat is theirs alone from then on.
    own_seat = Seat.objects.filter(table=OuterRef("table"), player=reader_id or 0)
    messages = messages.filter(Q(table__status__in=LIVE) | Exists(own_seat))
    if reader_id is not None:
        blocked = Block.objects.filter(blocker_id=reader_id).values("blocked")
        messages = messages.exclude(author__in=blocked)
    return list(messages.order_by("-pk")[:SHOWN_MESSAGES])[::-1]
