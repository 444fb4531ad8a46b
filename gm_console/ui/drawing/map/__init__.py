"""A picture of places that have no coordinates, only roads."""
