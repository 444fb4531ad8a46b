"""Lifting what earlier releases saved to today's shape, one format at a time."""
