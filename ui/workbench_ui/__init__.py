"""The two faces of Level Workbench: the window and the command line. Nothing here is public."""

VERSION = "2.0.0"
