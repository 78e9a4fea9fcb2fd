"""The writes that pages and the API share. Only operators may call them."""
