"""Drills, coached dealing, auditions and progress. None of it touches a real game."""
