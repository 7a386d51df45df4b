"""What follows at the tables when a guest or an account comes, goes or is taken out of play."""
