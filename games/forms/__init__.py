"""What the edges accept. Forms check the shape of a request; services decide the rest."""
