"""The phones' port, seats and page."""
