"""What heroes carry, buy and sell."""
