"""Long downloads."""

from collections.abc import AsyncIterator

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse


class Stream(StreamingHttpResponse):
    async def __aiter__(self) -> AsyncIterator[bytes]:
        """Produce each chunk on demand. Django's version builds them all before sending any."""
        pieces = iter(self)
        while (piece := await sync_to_async(lambda: next(pieces, None))()) is not None:
            yield piece
