"""Finding where a card begins, in the talk between cards."""
