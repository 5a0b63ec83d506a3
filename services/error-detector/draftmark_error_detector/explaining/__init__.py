"""Why an edit is needed. A reason is given only where the sentence itself shows it."""
