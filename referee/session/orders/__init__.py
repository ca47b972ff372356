"""Spoken orders: finding them in what is heard, and obeying them."""
