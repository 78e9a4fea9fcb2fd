"""What the assistant answers from: sources, their documents and passages, and corrections."""
