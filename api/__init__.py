"""`/api/v1/`: a thin JSON layer over the other apps' services, with no game logic of its own."""
