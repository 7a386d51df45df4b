"""The referee: it makes bots' moves, deals and timeouts happen when `play.schedule` says so."""
