from django.urls import path

from games.consumers.lobby import InboxConsumer, LobbyConsumer
from games.consumers.table import TableConsumer

websocket_urlpatterns = [
    path("ws/t/<slug:code>/", TableConsumer.as_asgi()),
    path("ws/lobby/", LobbyConsumer.as_asgi()),
    path("ws/inbox/", InboxConsumer.as_asgi()),
]
