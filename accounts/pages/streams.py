"""Long downloads."""

from collections.abc import AsyncIterator

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse


class Stream(StreamingHttpResponse):
    async def __aiter__(self) -> AsyncIterator[bytes]:
        """Make each piece as it is wanted. Django's own makes them all before it sends one."""
        pieces = iter(self)
        while (piece := await sync_to_async(lambda: next(pieces, None))()) is not None:
            yield piece
