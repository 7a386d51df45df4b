import pytest
from asgiref.sync import sync_to_async
from channels.layers import channel_layers

from games.consumers import allowance
from games.recent import Recent
from games.services.referee import referee
from tests.sockets.tab import Tab


@pytest.fixture
async def connect(transactional_db, settings, client_of, monkeypatch):
    """Opens a socket to the real ASGI application, whose referee makes no pauses."""
    settings.MATADOR_PACE = 0
    channel_layers.backends.clear()
    monkeypatch.setattr(allowance, "_by_member", Recent(100))
    tabs = []

    async def open_tab(user, table_or_path, **options):
        client = await sync_to_async(client_of)(user)
        path = getattr(table_or_path, "code", None)
        tab = Tab(f"/ws/t/{path}/" if path else table_or_path, client, **options)
        if await tab.open():
            tabs.append(tab)
            return tab
        return None

    yield open_tab
    for tab in tabs:
        await tab.close()
    await referee.stop()
