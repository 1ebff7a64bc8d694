"""The prediction: the order, the leader's share, and where the arithmetic begins."""
