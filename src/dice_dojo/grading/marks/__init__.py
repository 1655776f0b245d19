"""From the judge's results to final marks, by the policy and the adjustments."""
