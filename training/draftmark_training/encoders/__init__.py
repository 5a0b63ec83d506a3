"""The networks behind the reader and the editor, and how they are fitted and exported."""
