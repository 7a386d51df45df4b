"""Reporting, and what moderators do. Each action checks their authority, and is logged."""
