"""Which engine and model judge, and the trial that a model must pass. `choose.choose` is the way in."""
