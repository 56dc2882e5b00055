"""OpenAI's Responses wire format, with nothing stored at the provider."""
