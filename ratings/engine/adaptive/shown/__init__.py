"""What players see: a rating that follows the estimate in steady steps, and findings."""
