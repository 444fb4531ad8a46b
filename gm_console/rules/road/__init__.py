"""Journeys and camps."""
