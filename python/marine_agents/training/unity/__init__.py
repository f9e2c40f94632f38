"""Training against the Unity editor or built players."""
