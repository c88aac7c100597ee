"""Sets back the clock of every Python process that has this folder on its PYTHONPATH."""

import os
import time

import time_machine

time_machine.travel(time.time() - float(os.environ["SECONDS_BACK"])).start()
