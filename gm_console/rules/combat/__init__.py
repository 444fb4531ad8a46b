"""Blows, foes, wounds and death."""
