"""Time, places, journeys, food and camps."""
