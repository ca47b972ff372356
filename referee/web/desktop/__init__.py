"""Starting with no terminal: the icon, and finding the referee that is already running."""
