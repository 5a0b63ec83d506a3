"""The routes under /lti."""
