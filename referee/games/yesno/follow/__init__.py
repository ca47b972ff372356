"""Following the reading: which card it is, and who is speaking."""
