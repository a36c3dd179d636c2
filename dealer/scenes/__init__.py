"""Draws cards, scenes and scripted clips for training, the demo and the tests."""
