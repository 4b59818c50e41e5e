"""What parsing needs besides the network. Nothing here needs torch."""
