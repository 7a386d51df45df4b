"""The sanctioned player's side of sanctions: their effect, their notice and the appeal."""
