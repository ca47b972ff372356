"""The recognisers, behind one interface."""
