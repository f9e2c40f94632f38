"""A stand-in for a Unity player: ML-Agents' own protobuf classes over the embedded Sim. It is not Unity."""
