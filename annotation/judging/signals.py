from django.dispatch import Signal

# A judge has saved or undone the answer of an `assignment` in a paused study, which may have been
# carried over. Sent inside the transaction, so a receiver's InputError refuses the answer.
answered_while_paused = Signal()
