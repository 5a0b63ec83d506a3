"""Raw text into paragraphs, sentences and tokens."""
