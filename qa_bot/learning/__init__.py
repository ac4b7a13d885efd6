"""Making a bot better from what it is asked, and checking it. Pure logic: nothing here reads a database."""
