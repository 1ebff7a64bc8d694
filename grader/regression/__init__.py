"""Compare the verdicts on labelled cases with the verdicts that they expect."""
