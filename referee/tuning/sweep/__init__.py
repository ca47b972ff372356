"""Trying thresholds on labelled audio, and proposing the best."""
