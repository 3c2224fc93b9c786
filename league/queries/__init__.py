"""What pages, the API and commands read, in a fixed number of queries. Nothing here writes."""
