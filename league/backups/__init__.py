"""The whole league as one file, whichever database holds it. docs/files.md has the format."""
