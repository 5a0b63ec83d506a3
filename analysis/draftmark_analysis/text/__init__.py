"""Raw text into blocks, sentences and tokens."""
