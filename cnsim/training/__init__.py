"""Making the models. Nothing here is imported to answer."""
