"""The routes of the laptop's pages."""
