"""Commands become events, events become state, state becomes views. Pure."""
