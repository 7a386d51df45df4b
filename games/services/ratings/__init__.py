"""What a result does to its players: the ledger, recent change, and strikes."""
