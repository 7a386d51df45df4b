"""Text: what people type, and what the site says in each reader's language."""
