"""Who is behind a request: signing up, logging in, guests, and their open sockets."""
