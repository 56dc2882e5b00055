"""Changes which steps a plan has by rewriting its text. Each new text is read back before it is kept."""
