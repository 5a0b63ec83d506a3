"""The public API: admit, fan out, merge. It loads no model."""
