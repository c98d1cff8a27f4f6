"""Runs one rank of a Python program, and tells the lab what its calls mean."""
