"""The pages and the API with which operators write, try, publish and watch stories."""
