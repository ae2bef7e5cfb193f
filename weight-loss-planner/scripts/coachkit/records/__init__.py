"""One module for each thing that a workspace stores, and the `registry` of them all."""
