"""The pages of the study app."""
