"""Teach marine vehicles to steer."""
