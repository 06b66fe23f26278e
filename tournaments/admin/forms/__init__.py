"""The form that sets up a tournament, with its fields, labels and checks."""
