"""Players' names, and how players follow or block each other."""
