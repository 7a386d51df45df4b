"""What happens by itself, when `play.schedule` says that it is due."""
