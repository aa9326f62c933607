"""How far judges agree with each other, and systems with judges."""
