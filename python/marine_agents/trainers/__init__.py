"""The ML-Agents plugin: the trainers and what they share. It serves any environment and knows nothing of ships."""
