"""The PyTorch models and their training. Installed as `mdp_training`."""
