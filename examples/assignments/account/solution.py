"""Write a class for a bank account."""


class InsufficientFunds(Exception):
    """The account holds less than was asked for."""


class Account:
    """A bank account with an `owner` and a `balance`. A negative balance is a ValueError."""

    def __init__(self, owner, balance=0):
        if balance < 0:
            raise ValueError("negative balance")
        self.owner = owner
        self.balance = balance

    def deposit(self, amount):
        """Add the amount. Raise ValueError unless it is above 0."""
        if amount <= 0:
            raise ValueError("the amount must be above 0")
        self.balance += amount

    def withdraw(self, amount):
        """Take the amount out, and return what is left. Raise InsufficientFunds for too much."""
        if amount > self.balance:
            raise InsufficientFunds(amount)
        self.balance -= amount
        return self.balance
