"""Ship designs, their prices and their condition."""
