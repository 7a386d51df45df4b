"""Trains Grandmaster's networks with PyTorch. Serving a site needs nothing in this folder."""
