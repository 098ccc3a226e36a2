"""From a checkpoint to a fused, quantized, checked bundle. Installed as `mdp_export`."""
