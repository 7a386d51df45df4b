"""Forms check the shape of a request. Services decide the rest."""
