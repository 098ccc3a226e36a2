"""The PyTorch model and its training. Installed as `mdp_training`."""
