from celery import shared_task

from training.luck import measuring

measure = shared_task(name="luck.measure")(measuring.measure)
sweep = shared_task(name="luck.sweep")(measuring.sweep)
