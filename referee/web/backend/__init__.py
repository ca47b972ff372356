"""The state behind every page: the table, the set-ups, the devices and the recogniser."""
