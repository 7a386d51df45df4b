"""Sockets. JSON comes in, and HTML goes out."""

# The apps above `games` may use these names. Inside `games`, import from the defining module.
from games.consumers.base import RegionConsumer
