"""Lines of toned text, and the small pictures and widgets made of them."""
