"""Django's PostgreSQL backend, made to cope with a server that hangs or restarts."""
