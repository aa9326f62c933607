from django.dispatch import Signal

# A practice or check `item` has become an ordinary one. Sent inside the transaction.
made_ordinary = Signal()
