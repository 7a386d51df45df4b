"""Reports, cases, the log and integrity patterns. The site runs without this app."""
