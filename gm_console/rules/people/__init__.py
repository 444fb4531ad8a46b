"""NPCs, communities and the bonds with them."""
