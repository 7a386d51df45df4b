"""Before the deal: opening a table, taking seats, quick pair and rematches."""
