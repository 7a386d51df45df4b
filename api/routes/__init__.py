"""A module for each noun. Those of apps that can be taken out are named after them."""
