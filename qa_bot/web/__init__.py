"""The web application: a blueprint per audience, and what serving them takes."""
