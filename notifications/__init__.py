"""Notifying players of what happened while they were away: on the site, by mail and by push."""
