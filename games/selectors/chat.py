"""A table's chat."""

from accounts.models import Block
from games.models import Message

SHOWN_MESSAGES = 50


def chat_for(code: str, reader_id: int | None) -> list[Message]:
    """The latest messages that this reader may see, oldest first."""
    messages = Message.objects.filter(table__code=code, removed_at=None).select_related("author")
    if reader_id is not None:
        blocked = Block.objects.filter(blocker_id=reader_id).values("blocked")
        messages = messages.exclude(author__in=blocked)
    return list(messages.order_by("-pk")[:SHOWN_MESSAGES])[::-1]
