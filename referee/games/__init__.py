"""The games. Each turns percepts and actions into events, and events into a state."""
