"""Sanctions as the sanctioned player meets them: their effect, their notice and the appeal."""
