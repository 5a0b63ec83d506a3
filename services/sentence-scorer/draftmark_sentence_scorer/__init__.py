"""A score and a colour band for each sentence."""
