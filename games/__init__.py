"""Tables, play and ratings."""
