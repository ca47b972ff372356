"""After the ruling: disputes, second opinions, rejudging, exports and results."""
