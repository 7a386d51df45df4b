from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from games.consumers.lobby import InboxConsumer, LobbyConsumer
from games.consumers.table import TableConsumer

websocket_urlpatterns = [
    path("ws/t/<slug:code>/", TableConsumer.as_asgi()),
    path("ws/lobby/", LobbyConsumer.as_asgi()),
    path("ws/inbox/", InboxConsumer.as_asgi()),
    re_path("", WebsocketDenier.as_asgi()),
]
