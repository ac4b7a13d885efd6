"""A self-hosted FAQ chatbot for Chinese."""
