"""A minute of guided audio that fits the referee to a room."""
