"""The recognisers' models: their catalogue, how they are fetched, and their cache on disk."""
