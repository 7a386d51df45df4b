"""What a table's page shows to one viewer."""
