"""A table's chat."""

from typing import NamedTuple

from accounts.models import Block
from accounts.models.users import shown_name
from accounts.words.text import one_line
from games.models import Message, Preset, Table

SHOWN_MESSAGES = 50


class Line(NamedTuple):
    number: int
    author_id: int
    author: str
    text: str
    preset: str
    nickname: str
    is_bot_account: bool

    @classmethod
    def of(cls, message: Message) -> "Line":
        text, author = one_line(message.text), message.author
        marks = author.nickname, author.is_bot
        return cls(message.pk, author.pk, author.username, text, str(message.preset), *marks)

    @property
    def name(self) -> str:
        return shown_name(self.author, self.nickname, self.is_bot_account)

    def __str__(self) -> str:
        return str(Preset(self.preset).label) if self.preset else self.text


class Chat(NamedTuple):
    """What one reader may see of a chat."""

    version: int
    lines: list[Line]
    """The most recent lines, oldest first."""
    blocked: frozenset[int]


def chat_for(table: Table, reader_id: int | None) -> Chat:
    # Anyone can find an ended game from a profile, so only its players may still read the chat.
    is_open = table.chat_version and (table.is_live or table.seat_of(reader_id))
    blocks = Block.objects.filter(blocker=reader_id).values_list("blocked", flat=True)
    blocked = frozenset(blocks if reader_id else ())
    messages = table.messages.filter(removed_at=None).exclude(author__in=blocked)
    latest = messages.select_related("author").order_by("-pk")[:SHOWN_MESSAGES] if is_open else ()
    return Chat(table.chat_version, [Line.of(message) for message in latest][::-1], blocked)
