"""Textbook errors put into parsed correct sentences: the corpora hold too few to learn from."""
