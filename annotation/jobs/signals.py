from django.dispatch import Signal

swept = Signal()  # sent every few seconds by an idle worker, for other apps' housekeeping
