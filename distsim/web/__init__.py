"""The local web interface of `distsim serve`."""
