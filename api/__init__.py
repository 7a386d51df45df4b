"""`/api/v1/`: JSON edges over the services below, with no logic of their own."""
