"""Orders jobs on one machine so that they are as little late as can be.

Usage: schedule.py SEED. The cost is each job's lateness times its importance.
It runs from nothing to hundreds of millions, depending on the seed.
"""
import collections
import math
import os
import random
import sys


def tune(name, value, low, high):
    """Returns the variable WEIGHT_<name> if tune has set it, and otherwise the value."""
    return float(os.environ.get("WEIGHT_" + name, value))


tune_log = tune

IMPORTANCE = tune("importance", 0.5, 0, 2)  # how much to favour important jobs
BREVITY = tune("brevity", 0.5, 0, 2)  # how much to favour short ones
HORIZON = tune_log("horizon", 10.0, 0.2, 50)  # how many jobs ahead a deadline begins to press

Job = collections.namedtuple("Job", "length importance deadline")


def make_jobs(seed):
    dice = random.Random(seed)
    longest = 10 ** dice.randint(1, 5)
    lengths = [dice.randint(1, longest) for _ in range(dice.randint(10, 50))]
    last_deadline = sum(lengths) * dice.uniform(0.6, 1.2)
    return [Job(length, dice.randint(1, 10), round(last_deadline * dice.random())) for length in lengths]


def priority(job, now, mean_length):
    """The logarithm of Vepsalainen and Morton's apparent tardiness cost, with free exponents."""
    slack = max(0, job.deadline - job.length - now)
    return IMPORTANCE * math.log(job.importance) - BREVITY * math.log(job.length) - slack / (HORIZON * mean_length)


def cost_of_schedule(jobs):
    mean_length = sum(job.length for job in jobs) / len(jobs)
    now = cost = 0
    while jobs:
        chosen = max(jobs, key=lambda job: priority(job, now, mean_length))
        jobs.remove(chosen)
        now += chosen.length
        cost += chosen.importance * max(0, now - chosen.deadline)
    return cost


print("Score =", cost_of_schedule(make_jobs(int(sys.argv[1]))))
