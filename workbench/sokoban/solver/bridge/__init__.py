"""The second family of searches: two lines, from the start and from the goals, that aim to meet."""
