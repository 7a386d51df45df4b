"""From a SeatView and a table's public facts to what templates draw. No queries, no secrets."""
