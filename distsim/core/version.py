"""The version of distsim."""

VERSION = "0.2.0"
