"""Words: learning, scoring, suggesting, explaining and keeping them."""
