"""Written rules for the errors that every textbook lists, yet that the corpora seldom show."""
