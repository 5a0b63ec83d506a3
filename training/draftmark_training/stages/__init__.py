"""One trainer for each model folder."""
