"""What tells one voice from another."""
