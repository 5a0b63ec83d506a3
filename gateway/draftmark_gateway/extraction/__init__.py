"""The text of an essay, out of HTML or a file."""
