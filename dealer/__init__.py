"""Dealer: an assistant for a physical baccarat table."""
