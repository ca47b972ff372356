"""The referee's voice: from text to sound, ahead of need."""
