"""From a question to a reply: the index, the ranker and its evaluation."""
