"""Export, erasure and the guest merge: what reaches into every app for one user."""
