"""The first release's manual named this package. Its code is now in `table`."""
