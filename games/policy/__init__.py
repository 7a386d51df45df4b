"""The site's own arithmetic, and the one home of its numbers. Pure: no Django, no clock."""
