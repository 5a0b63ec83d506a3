"""Classes, tasks and revisions: the only part of Draftmark that stores anything."""
