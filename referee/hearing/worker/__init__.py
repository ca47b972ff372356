"""Live hearing, in a process of its own."""
