"""The one renderer of feedback: for the practice page, the reports and the classroom."""
