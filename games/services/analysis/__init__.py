"""Working out bots' moves and hints in worker processes, so as not to block the event loop."""
