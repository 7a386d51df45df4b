"""Clubs, their events online or with real tiles, and the score pad."""
