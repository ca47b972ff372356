"""What a tap, an announcement or a knock leads to."""
