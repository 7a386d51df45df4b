"""Backups of a SQLite site. A backup is one file, which holds the database and the site's keys."""
