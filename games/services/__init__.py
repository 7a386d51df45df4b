"""Every write. Sockets, forms, the referee and the admin all come through here.

A service that says no raises `RefusedError`, and has changed nothing. Services make no words.
"""
