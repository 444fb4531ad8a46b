"""Screens that open over the dashboard or before it."""
