"""Reports, cases, the moderation log, and detecting arranged results. This app is optional."""
