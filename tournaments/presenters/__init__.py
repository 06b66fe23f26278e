"""A tournament as its pages show it. Each part reads from one `Scene`."""
