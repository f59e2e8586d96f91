"""The top of a proof, which is spread over workers and kept in checkpoints."""
