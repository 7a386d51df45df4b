"""Clubs, their events (played online or with real tiles), and the score pad."""
