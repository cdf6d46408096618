"""`brackets evaluate`: cross-validation of the paper's baselines and of the bundled model's method."""
