"""What the transformer encoders share: the body, the trainer, pruning and int8 export."""
