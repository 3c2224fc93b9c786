"""`gatherings` says who is expected where, and `banner` what each of them is told."""
