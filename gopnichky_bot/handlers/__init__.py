"""Each handler reads an update, calls one service and returns an answer. None sends."""
